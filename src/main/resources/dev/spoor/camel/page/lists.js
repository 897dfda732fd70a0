import {byId, html, show} from './dom.js';
import {count, counted, moment} from './format.js';

const TABLES_AT_ONCE = 100;
const COUNTS = ['copied', 'inserted', 'updated', 'deleted'];
const byName = new Intl.Collator('en', {numeric: true}).compare;

export const matches = (name, input) => name.toLowerCase().includes(input.value.trim().toLowerCase());
export const inNameOrder = (a, b) => byName(a.name, b.name);

let tables = [];
let order = 'name';
let limit = TABLES_AT_ONCE;
let events = [];

function copyOf({copy}) {
  if (!copy || copy.done) return null;
  const share = copy.estimatedRows > copy.rows ? ` ${Math.floor((100 * copy.rows) / copy.estimatedRows)}%` : '';
  return html('span', {class: 'badge', 'data-tone': copy.rows ? 'copy' : ''}, copy.rows ? `copying${share}` : 'to copy');
}

export function showTables(all = tables) {
  tables = all;
  const found = tables
    .filter(table => matches(table.name, byId('table-search')))
    .sort((a, b) => (order === 'name' ? 0 : b[order] - a[order]) || inNameOrder(a, b));
  show(byId('tables'), ...found.slice(0, limit).map(table => html('tr', {},
    html('td', {}, table.name, copyOf(table)),
    ...COUNTS.map(key => html('td', table[key] ? {} : {class: 'zero'}, count(table[key]))))));
  show(byId('table-count'), (found.length < tables.length ? `${count(found.length)} of ` : '') + count(tables.length));
  byId('no-tables').hidden = found.length > 0;
  show(byId('no-tables'), tables.length ? 'No table has such a name.' : 'No table has had a change or a copy in this run.');
  byId('more-tables').hidden = found.length <= limit;
  show(byId('more-tables'), `Show more of the other ${counted(found.length - limit, 'table')}`);
  for (const button of byId('table-order').querySelectorAll('button')) {
    button.parentNode.ariaSort = button.value !== order ? null : order === 'name' ? 'ascending' : 'descending';
  }
}

export function showEvents(all = events) {
  events = all;
  const select = byId('event-kind');
  const chosen = select.value;
  const kinds = [...new Set([chosen, ...events.map(event => event.kind)])].filter(Boolean).sort();
  show(select, ...['', ...kinds].map(kind => html('option', {value: kind}, kind || 'All kinds')));
  select.value = chosen;
  const found = events.filter(event => !chosen || event.kind === chosen);
  show(byId('events'), ...found.map(event => html('li', {},
    html('time', {datetime: event.time, title: event.time}, moment(event.time)),
    html('span', {class: 'badge', 'data-tone': event.kind}, event.kind),
    html('p', {}, event.message))));
  byId('no-events').hidden = found.length > 0;
}

byId('table-search').addEventListener('input', () => {
  limit = TABLES_AT_ONCE;
  showTables();
});
byId('table-order').addEventListener('click', event => {
  order = event.target.value ?? order;
  showTables();
});
byId('more-tables').addEventListener('click', () => {
  limit *= 3;
  showTables();
});
byId('event-kind').addEventListener('change', () => showEvents());
