import {html, show, svg} from './dom.js';
import {clock, moment} from './format.js';

const SIZE = 1000;

/** A line and the area under it, stretched to fit. It breaks where a value is not known. */
function curve(points, ...more) {
  const runs = [[]];
  points.forEach(point => (point ? runs.at(-1).push(point.map(part => Math.round(part * SIZE))) : runs.push([])));
  const drawn = runs.filter(run => run.length);
  const line = run => `M${run.map(([x, y]) => `${x} ${SIZE - y}`).join('L')}h0`;
  return svg('svg', {viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: 'none', 'aria-hidden': true},
    ...more,
    svg('path', {class: 'area', d: drawn.map(run => `${line(run)}V${SIZE}H${run[0][0]}Z`).join('')}),
    svg('path', {class: 'line', d: drawn.map(line).join('')}));
}

export function sparkline(values) {
  const top = Math.max(1, ...values);
  return curve(values.map((value, index) => [index / Math.max(1, values.length - 1), value / top]));
}

/** One figure over time. Under the pointer, it shows the value of that moment in place of the present one. */
export class Plot {
  #value = html('strong', {});
  #note = html('span', {class: 'note'});
  #canvas = html('div', {class: 'canvas'});
  #axis = html('div', {class: 'axis'});
  #pointer = null;
  #measure;
  #lowestTop;
  #data;

  /** The axis reaches at least to lowestTop, so that a trifle does not look like a peak. */
  constructor(figure, measure, lowestTop) {
    this.#measure = measure;
    this.#lowestTop = lowestTop;
    figure.append(html('div', {class: 'reading'}, this.#value, this.#note), this.#canvas, this.#axis);
    this.#canvas.addEventListener('pointermove', event => {
      const frame = this.#canvas.getBoundingClientRect();
      this.#point((event.clientX - frame.left) / frame.width);
    });
    this.#canvas.addEventListener('pointerleave', () => this.#point(null));
  }

  /** The points are pairs of a time and a value. */
  update(data) {
    this.#data = data;
    this.#draw();
  }

  #point(share) {
    this.#pointer = share;
    this.#draw();
  }

  #draw() {
    const {from, to, now, note} = this.#data;
    const points = this.#data.points.filter(([time]) => time >= from);
    const x = time => (time - from) / (to - from);
    const top = this.#measure.ceiling(Math.max(this.#lowestTop, ...points.map(([, value]) => value ?? 0)));
    const distance = ([time]) => Math.abs(x(time) - this.#pointer);
    const [picked] = this.#pointer === null ? [] : [...points].sort((a, b) => distance(a) - distance(b));

    show(this.#value, this.#measure.text(picked ? picked[1] : now));
    show(this.#note, picked ? `at ${moment(picked[0])}` : note);
    show(this.#canvas,
      curve(points.map(([time, value]) => (value == null ? null : [x(time), value / top])),
        svg('path', {class: 'grid', d: [0, SIZE / 2, SIZE].map(y => `M0 ${y}H${SIZE}`).join('')}),
        picked && svg('path', {class: 'cursor', d: `M${x(picked[0]) * SIZE} 0V${SIZE}`})),
      html('span', {class: 'top'}, this.#measure.text(top)));
    show(this.#axis, html('span', {}, moment(from)), html('span', {}, clock(to)));
  }
}
