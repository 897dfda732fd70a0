const whole = new Intl.NumberFormat('en', {maximumFractionDigits: 0});
const short = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});
const rough = new Intl.NumberFormat('en', {maximumSignificantDigits: 3});

export const count = value => whole.format(value);
export const counted = (value, one, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;

/** A measure has a text for each value, and round values for the top of an axis. */
function measure(units) {
  const unitOf = value => units.findLast(([size]) => value >= size) ?? units[0];
  return {
    text(value) {
      if (value == null) return 'unknown';
      const [size, name] = unitOf(value);
      return `${rough.format(value / size)} ${name}`;
    },
    ceiling(value) {
      const [size] = unitOf(value);
      return roundUp(value / size) * size;
    },
  };
}

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 3, 4, 6, 8, 10].find(factor => factor * power >= value);
}

export const seconds = measure([[0.001, 'ms'], [1, 's'], [60, 'min'], [3600, 'h'], [86400, 'd']]);
export const bytes = measure([[1, 'B'], [1e3, 'kB'], [1e6, 'MB'], [1e9, 'GB'], [1e12, 'TB']]);
export const rate = {
  text: value => (value == null ? 'unknown' : `${short.format(value < 10 ? value.toFixed(1) : Math.round(value))}/s`),
  ceiling: roundUp,
};

export const clock = time => new Date(time).toLocaleTimeString('en-GB');

export function moment(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return today ? clock(time) : `${date.toLocaleDateString('en-GB', {day: 'numeric', month: 'short'})} ${clock(time)}`;
}
