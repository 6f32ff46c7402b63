import { Refusal } from '../../../support/refusal';
import type { Modules } from '../modules/modules';
import { Choice, Paths, type Tree } from '../values/choices';
import { truthOf, wholeOf } from '../values/questions';
import { constantOf, holeFor } from '../values/text';
import {
  type Cell,
  type Dictionary,
  type Fields,
  type Import,
  isNullish,
  isSeveral,
  type Item,
  type Known,
  type List,
  nothing,
  type Part,
  type Place,
  severalOf,
  type Text,
  textFrom,
  type Unknown,
  unknownNamed,
  type Value,
} from '../values/values';

/** Where in the code something happens. */
export interface CallSite {
  run: Run;
  place: Place;
  label: string;
}

const longestText = 2_000_000;
const longestKey = 500;

/** One pass through a generator: the state that its code would have, on every path at once. */
export class Run extends Paths {
  /** What has been thrown and not caught, on the paths where something has. */
  thrown: Tree<Known | undefined> = undefined;
  /** The innermost `try`, with the question whether its next unknown call fails. */
  attempt?: { failure?: Tree<boolean> };
  /** What a handler has written to its response object. */
  readonly reply: Record<'body' | 'status' | 'isSent', Cell<Known>> = {
    body: { content: nothing },
    status: { content: nothing },
    isSent: { content: nothing },
  };
  /** Unread files with code that is called only for what it changes. */
  readonly effects: Import[] = [];
  /** The values that have a place in the entry file already. */
  readonly claimed = new Set<Known>();
  depth = 0;
  /** Counts the work that is left for later, by an `await` or a `then`, and that the current expression has not waited for. */
  deferrals = 0;
  private serial = 0;
  private undoings?: (() => void)[];

  constructor(readonly modules: Modules) {
    super();
  }

  /** An unknown that equals no other. */
  fresh(site: CallSite, inputs: readonly Value[] = []): Unknown {
    return this.derive(site, `#${this.serial++}`, inputs);
  }

  /** The unknown result of an operation. The same operation on the same inputs gives the same result. */
  derive({ label, place }: CallSite, operation: string, inputs: readonly Value[]): Unknown {
    const needs = new Set<Import>();
    let hasLines = false;
    let loaded: Unknown['loaded'];
    const keys = inputs.map((tree) => {
      const input = this.narrow(tree);
      if (input instanceof Choice) return `#${this.serial++}`;
      const constant = constantOf(input);
      hasLines ||= typeof constant?.value === 'string' && constant.value.includes('\n');
      if (constant) return typeof constant.value === 'string' ? JSON.stringify(constant.value) : String(constant.value);
      const unknown = input.kind === 'text' ? wholeOf(input) : 'content' in input ? input.lost : input;
      if (unknown?.kind !== 'unknown') return `#${this.serial++}`;
      unknown.needs.forEach((need) => needs.add(need));
      hasLines ||= unknown.hasLines === true;
      if (unknown.loaded === 'field') loaded = 'field';
      return unknown.key;
    });
    const key = `${operation}(${keys.join()})`;
    return {
      ...unknownNamed(key.length > longestKey ? `#${this.serial++}` : key, label, place, [...needs]),
      hasLines,
      loaded,
    };
  }

  /** The result of work that may be done any number of times, or undefined if it tries to change anything. */
  repeatedly(work: () => Value): Value | undefined {
    const { undoings, thrown } = this;
    const own: (() => void)[] = (this.undoings = []);
    const result = work();
    for (const undo of own.toReversed()) undo();
    Object.assign(this, { undoings, thrown });
    return own.length === 0 ? result : undefined;
  }

  write<Content>(cell: Cell<Content>, content: Tree<Content>): void {
    const before = cell.content;
    this.undoings?.push(() => (cell.content = before));
    if (this.attempt) {
      // What follows a throw is followed too, so it must change nothing that the `catch` sees.
      const wanted = content;
      content = this.each(this.thrown, (thrown) => (thrown ? cell.content : wanted));
      this.attempt.failure = undefined;
    }
    cell.content = this.overlay(cell.content, content);
  }

  /** Changes the response, on the paths where it has not been sent. */
  answer(field: keyof Run['reply'], content: () => Value): void {
    this.each(this.reply.isSent.content, (isSent) => isSent === nothing && this.write(this.reply[field], content()));
  }

  throw(value: Value): void {
    const first = this.each<Known | undefined, Known | undefined>(this.thrown, (thrown) => thrown ?? value);
    this.thrown = this.overlay(this.thrown, first);
  }

  fail(site: CallSite): Known {
    this.throw({ ...this.fresh(site), isError: true });
    return nothing;
  }

  /** Outside a `try`, a failure serves nothing, so unknown code is taken to succeed. */
  mayFail(site: CallSite, cause?: Unknown): void {
    if (!this.attempt) return;
    if (!this.attempt.failure) {
      const words = { yes: `${site.label} fails`, no: `${site.label} succeeds` };
      const { key: subject, needs } = this.fresh(site, cause && [cause]);
      this.attempt.failure = new Choice(
        { subject, test: 'truthy', meaning: { kind: 'unknown' }, words, needs, isFailure: true },
        true,
        false,
      );
    }
    this.each(this.attempt.failure, (fails) => (fails ? this.fail(site) : nothing));
  }

  truth(value: Value): Tree<boolean> {
    return this.each(value, truthOf);
  }

  itemsOf(list: List): Tree<readonly Item[]> {
    return list.lost ? [severalOf(list.lost)] : list.content;
  }

  fieldsOf(dictionary: Dictionary): Tree<Fields> {
    return dictionary.lost ? { known: new Map(), rest: dictionary.lost } : dictionary.content;
  }

  concat(texts: readonly Text[]): Text {
    const parts: Part[] = [];
    let length = 0;
    for (const text of texts)
      for (const part of text.parts) {
        parts.push(part);
        length += part.text.length;
      }
    this.spend(1 + (parts.length >> 5) + (length >> 12));
    if (length > longestText) throw new Refusal('it builds a text that is far longer than a crawler reads');
    return { kind: 'text', parts };
  }

  /** `String(value)`, inside `forking`. */
  textOf(tree: Value, place?: Place): Text {
    const value = this.settle(tree);
    if (value.kind === 'text') return value;
    if (value.kind === 'primitive') return textFrom(String(value.value), value.place ?? place ?? {});
    if (value.kind === 'unknown') return { kind: 'text', parts: [holeFor(value, place?.span ? place : undefined)] };
    if (value.kind === 'list' && !value.isSet) return this.join(value, textFrom(',', place ?? {}));
    if (value.kind === 'dictionary' && value.text && !value.lost) return value.text;
    return this.textOf(this.fresh({ run: this, label: `a ${value.kind}`, place: place ?? {} }, [value]));
  }

  /** Inside `forking`. */
  join(list: List, separator: Text): Text {
    const place = separator.parts[0]?.place ?? {};
    const texts = this.settle(this.itemsOf(list)).flatMap((item, index): Text[] => {
      this.spend();
      const before = index > 0 ? [separator] : [];
      if (!isSeveral(item)) return isNullish(this.settle(item)) ? before : [...before, this.textOf(item)];
      const like = this.concat([this.textOf(item.like), separator]);
      const sample = like.parts.map(({ text }) => text).join('');
      // Unknown Sitemap lines cost no verdict, so one of them stands for all.
      if (/^\n?Sitemap:[^\n]*\n*$/i.test(sample) && sample.includes('\n')) return [...before, this.textOf(item.like)];
      return [...before, this.textOf({ ...item.cause, hasLines: sample.includes('\n') || item.cause.hasLines })];
    });
    return texts.length > 0 ? this.concat(texts) : textFrom('', place);
  }
}
