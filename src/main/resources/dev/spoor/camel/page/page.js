import {byId, html, show} from './dom.js';
import {bytes, clock, count, counted, rate, seconds} from './format.js';
import {inNameOrder, matches, showEvents, showTables} from './lists.js';
import {Plot, sparkline} from './plot.js';
import {showRoute} from './route.js';

const POLL_MILLIS = 2000;
const PATIENCE_MILLIS = 10000;
const SEARCH_FROM = 9;
const WORST_FIRST = ['failed', 'retrying', 'stopped', 'paused', 'starting', 'copying', 'standby', 'streaming'];
const ERROR_TITLES = {failed: 'Stopped on an error', retrying: 'Trying again', standby: 'Waiting for another instance'};

const plots = {
  rate: new Plot(byId('rate'), rate, 10),
  lag: new Plot(byId('lag'), seconds, 0.1),
  held: new Plot(byId('held'), bytes, 1e6),
};

let span = 'PT5M';
let latest;
let timer;
let requests = 0;

const badge = (state, text = state) => html('span', {class: 'badge', 'data-tone': state}, text);
const severity = subscription => WORST_FIRST.indexOf(subscription.state);
const chosenName = () => new URLSearchParams(location.hash.slice(1)).get('name');

function showOverview() {
  const all = latest.subscriptions;
  const inState = state => all.filter(each => each.state === state).length;
  show(byId('tally'), ...WORST_FIRST.filter(inState).map(state => badge(state, `${inState(state)} ${state}`)));
  const worst = WORST_FIRST.slice(0, 2).find(inState);
  document.title = worst ? `${inState(worst)} ${worst} · Spoor` : 'Spoor';

  byId('none').hidden = all.length > 0;
  byId('overview').hidden = all.length < 2;
  byId('subscription-search').hidden = all.length < SEARCH_FROM;
  show(byId('subscriptions'), ...all
    .filter(each => matches(each.name, byId('subscription-search')))
    .sort((a, b) => severity(a) - severity(b) || inNameOrder(a, b))
    .map(each => html('a',
      {href: `#${new URLSearchParams({name: each.name})}`, 'aria-current': each.name === latest.detail?.name},
      html('strong', {}, each.name),
      badge(each.state),
      html('span', {class: 'note'},
        rate.text(each.rate) + (each.lagSeconds == null ? '' : ` · lag ${seconds.text(each.lagSeconds)}`)),
      sparkline(each.rates))));
}

function showError({state, error}) {
  byId('error').hidden = !error;
  if (error) {
    byId('error').dataset.tone = state;
    show(byId('error-title'),
      ERROR_TITLES[state] ?? 'Last error', error.position && ' at ', error.position && html('code', {}, error.position));
    show(byId('error-message'), error.message);
  }
}

function showCopy(copy) {
  byId('copy').hidden = !copy;
  if (copy) {
    // The estimate comes from statistics, so the copy may pass it.
    const estimated = copy.estimatedRows > copy.rows;
    Object.assign(byId('copy-bar'),
      estimated ? {max: copy.estimatedRows, value: copy.rows} : {max: copy.tables, value: copy.tablesDone});
    show(byId('copy-text'),
      `${copy.table} · table ${count(Math.min(copy.tablesDone + 1, copy.tables))} of ${count(copy.tables)} · `,
      estimated ? `${count(copy.rows)} of about ${counted(copy.estimatedRows, 'row')}` : counted(copy.rows, 'row'));
  }
}

function backlogOf({lagBytes, lagEntries}) {
  if (lagEntries != null) return `${counted(lagEntries, 'entry', 'entries')} behind`;
  return lagBytes == null ? '' : `${bytes.text(lagBytes)} behind`;
}

function showPlots(status, {history, spanMillis}) {
  const to = latest.time;
  // A young process fills the width with what it has.
  const from = Math.max(to - spanMillis, Math.min(history[0]?.time ?? to, to - spanMillis / 10));
  const series = key => ({from, to, now: status[key], points: history.map(point => [point.time, point[key]])});
  plots.rate.update({...series('rate'), note: 'row changes'});
  plots.lag.update({...series('lagSeconds'), note: backlogOf(status)});
  plots.held.update({...series('heldBytes'), note: ''});
}

function showDetail(detail) {
  byId('detail').hidden = !detail;
  if (!detail) return;
  const status = latest.subscriptions.find(each => each.name === detail.name);
  const {copied, inserted, updated, deleted, conflicts, retries, skipped} = status.counts;
  show(byId('name'), status.name);
  show(byId('state'), badge(status.state));
  show(byId('position'), status.position && 'at ', status.position && html('code', {}, status.position));
  show(byId('counts'), [
    `${counted(copied, 'row')} copied`,
    counted(inserted + updated + deleted, 'change'),
    counted(conflicts, 'conflict'),
    counted(retries, 'retry', 'retries'),
    skipped && `${counted(skipped, 'transaction')} skipped`,
  ].filter(Boolean).join(' · '));
  show(byId('notes'), ...status.notes.map(note => html('p', {}, note)));
  showRoute(detail.route, status.state);
  byId('withheld').hidden = !latest.withheld;
  showError(status);
  showCopy(status.copy);
  showPlots(status, detail);
  showTables(detail.tables);
  showEvents(detail.events);
}

function showOffline(offline) {
  document.body.classList.toggle('stale', offline);
  byId('offline').hidden = !offline;
  if (offline) {
    document.title = 'No answer · Spoor';
    show(byId('offline'), 'Spoor does not answer.', latest && ` This is how things stood at ${clock(latest.time)}.`);
  }
}

async function poll() {
  clearTimeout(timer);
  const request = ++requests;
  const query = new URLSearchParams({name: chosenName() ?? latest?.detail?.name ?? '', span});
  const answer = await fetch(`page.json?${query}`, {signal: AbortSignal.timeout(PATIENCE_MILLIS)})
    .then(response => (response.ok ? response.json() : null))
    .catch(() => null);
  if (request !== requests) return;
  timer = setTimeout(poll, POLL_MILLIS);
  showOffline(!answer);
  if (answer) {
    const another = answer.detail?.name !== latest?.detail?.name;
    latest = answer;
    showOverview();
    if (another) byId('subscriptions').querySelector('[aria-current=true]')?.scrollIntoView({block: 'nearest'});
    showDetail(answer.detail);
  }
}

addEventListener('hashchange', poll);
byId('subscription-search').addEventListener('input', showOverview);
for (const button of byId('spans').children) {
  button.addEventListener('click', () => {
    span = button.value;
    [...byId('spans').children].forEach(each => (each.ariaPressed = each === button));
    poll();
  });
}
poll();
