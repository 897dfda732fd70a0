import {byId, html, show} from './dom.js';

function box({role, kind, name, place, branches}) {
  if (branches.length > 0) {
    return html('div', {class: 'branches'}, html('span', {class: 'kind'}, kind), ...branches.map(chain));
  }
  return html('div', {class: `box ${role}`},
    html('span', {class: 'kind'}, name ? kind : role),
    html('strong', {}, name || kind),
    place && html('span', {class: 'place'}, place));
}

const chain = boxes => html('ol', {class: 'chain'}, ...boxes.map(each => html('li', {}, box(each))));

/** A route runs from left to right where it fits, and else downwards. */
function fit() {
  const route = byId('route');
  route.classList.remove('downwards');
  route.classList.toggle('downwards', route.scrollWidth > route.clientWidth);
}

export function showRoute(boxes, state) {
  byId('route').dataset.tone = state;
  show(byId('route'), chain(boxes));
  fit();
}

addEventListener('resize', fit);
