import {html} from './dom.js';

function box({role, kind, name, place}) {
  return html('div', {class: `box ${role}`},
    html('span', {class: 'kind'}, name ? kind : role),
    html('strong', {}, name || kind),
    place && html('span', {class: 'place'}, place));
}

/** The boxes one after another. A box's branches stand side by side after it. */
export function chain(boxes) {
  return html('ol', {class: 'chain'}, ...boxes.flatMap(each => [
    html('li', {}, box(each)),
    each.branches.length > 0 && html('li', {}, html('div', {class: 'branches'}, ...each.branches.map(chain))),
  ]));
}
