import type { Action, FromPage, Shown, ToPage } from './messages';
import { Details } from './page/details';
import { byId, element } from './page/elements';
import { GridView } from './page/grid-view';
import { figure, Result, rowCount } from './result';
import { emptyState, type View } from './saved-state';

/** The script of the tester's page. It keeps nothing: the extension saves each change, and sends all of it again. */

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void; setState(state: { uri: string }): void };

const extension = acquireVsCodeApi();
const urls = byId<HTMLTextAreaElement>('urls');
const agents = byId<HTMLInputElement>('agents');
const filters = [
  ['blockedOnly', byId<HTMLInputElement>('blocked-only')],
  ['changedOnly', byId<HTMLInputElement>('changed-only')],
  ['undecidedOnly', byId<HTMLInputElement>('undecided-only')],
] as const;

/** The same as in tester.css. */
const cramped = matchMedia('(width < 420px), (height < 660px)');

let uri: string | undefined;
let view = emptyState.view;
let result: Result | undefined;
let loadedLength = 0;

function send(action: Action): void {
  if (uri) extension.postMessage({ ...action, uri });
}

function changeView(change: Partial<View>): void {
  view = { ...view, ...change };
  send({ type: 'view', view });
}

const details = new Details(send);
const grid = new GridView({
  onScroll: (top) => changeView({ top }),
  onSelect(isActivated) {
    changeView({ ...grid.selection.inList() });
    showDetails(isActivated);
  },
  /** A second click reverses the order, and a third goes back to the list's own. */
  onSort(by) {
    const isSame = view.sort?.by === by;
    rearrange({ sort: isSame && view.sort?.isReversed ? null : { by, isReversed: isSame } });
  },
});

/** Other rows would come between the corners of a selection, so only the cursor stays. */
function rearrange(change: Partial<View>): void {
  changeView({ ...change, anchor: view.cursor, top: 0 });
  showRows();
}

function showDetails(thenReveal: boolean): void {
  if (result) details.show(result, grid.selection.inList()?.cursor, grid.selection.cells(), thenReveal);
}

function showRows(): void {
  if (!result) return;
  const shown = result.shownBy(view);
  const filtered = shown.length < result.rows.length ? ` Showing ${figure(shown.length)}.` : '';
  byId('summary').textContent = result.summary().full + filtered;
  grid.show(result, shown, view);
  showDetails(false);
}

function showFile(file: NonNullable<Shown['file']>): void {
  ({ uri, view } = file);
  extension.setState({ uri });
  byId('file').textContent = file.name;
  [urls.value, agents.value] = [file.input.urls, file.input.agents];
  urls.disabled = agents.disabled = false;
  for (const [key, box] of filters) box.checked = view[key];
}

function show({ file, list = result?.list, grid: verdicts, baseline, loaded }: Shown): void {
  const isFirst = uri === undefined;
  if (file) showFile(file);
  if (!list || !uri) return;
  result = new Result(list, verdicts, baseline);
  byId('loaded').hidden = loaded.name === '';
  byId('loaded-name').textContent = `Loaded: ${loaded.name} (${rowCount(loaded.length)})`;
  byId<HTMLInputElement>('changed-only').disabled = !baseline;
  byId('changed-label').textContent = ` since ${baseline ?? 'the last commit'}`;
  if (agents.value === '') agents.placeholder = verdicts.agents.map(({ name }) => name).join(', ');
  const errors = verdicts.agents.flatMap(({ error }) => error ?? []);
  agents.ariaInvalid = String(errors.length > 0);
  byId('problems').replaceChildren(...[...errors, ...list.problems].map((text) => element('p', text, 'problem')));
  showNotes([...verdicts.notes, ...list.notes], Boolean(verdicts.sites?.length));
  // A result that comes while the focus is elsewhere means that the user has gone back to the file.
  if (file ?? (loaded.length !== loadedLength || (cramped.matches && !document.hasFocus()))) makeRoom();
  loadedLength = loaded.length;
  if (isFirst && document.hasFocus()) (byId<HTMLDetailsElement>('setup').open ? urls : byId('grid')).focus();
  showRows();
}

function showNotes(notes: readonly string[], offersSites: boolean): void {
  byId('notes').replaceChildren(...notes.map((text) => element('p', text)));
  byId('note-count').textContent = notes.length === 1 ? '⚠ 1 note' : `⚠ ${notes.length} notes`;
  byId('about').hidden = notes.length === 0;
  byId('state-site').hidden = !offersSites;
  byId('remarks').hidden = notes.length === 0 && !offersSites;
}

/** In a small tab the fields and the notes fold away once there are rows, but never while the user types. */
function makeRoom(): void {
  const setup = byId<HTMLDetailsElement>('setup');
  const isTyping = document.hasFocus() && [urls, agents].some((field) => field === document.activeElement);
  setup.open = !cramped.matches || !result?.rows.length || isTyping;
  byId<HTMLDetailsElement>('about').open = !cramped.matches;
}

cramped.addEventListener('change', makeRoom);
byId('state-site').addEventListener('click', () => send({ type: 'state-site', sites: result?.grid.sites ?? [] }));
window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  if (data.type === 'result') show(data);
  else details.explain(data.url, data.agent, data.explanation);
});
for (const field of [urls, agents])
  field.addEventListener('input', () => send({ type: 'input', input: { urls: urls.value, agents: agents.value } }));
for (const [key, box] of filters) box.addEventListener('change', () => rearrange({ [key]: box.checked }));
for (const type of ['load', 'load-sitemap', 'unload', 'export'] as const)
  byId(type).addEventListener('click', () => send({ type }));
extension.postMessage({ type: 'ready' });
