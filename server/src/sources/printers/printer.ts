import type { Span } from '../../support/edits';
import type { Printed } from '../engine/repeats';
import type { CallSite } from '../engine/run';
import { computed, hasLines, holeFor, isPlaced, nowhere, spanOfText } from '../engine/text';
import { isNullish, isSeveral, type Dictionary, type TextPiece, type Value } from '../engine/values';
import { asText, unknownOf } from '../script/semantics/conversions';
import { memberOf, writtenAs, type Written } from '../script/semantics/members';
import { isTruthy } from '../script/semantics/questions';
import type { Piece } from '../source';

/** Collects the lines that a framework prints from an object. */

/** What made a line, for the edits that add, change or remove it. */
export interface LineOrigin {
  /** The rule, or for a Sitemap the object that holds the key. */
  owner: Written;
  key: string;
  value?: Value;
}

export interface Printout extends Printed {
  /** By the first piece of each line. */
  origins?: ReadonlyMap<Piece, LineOrigin>;
  layout?: Layout;
  /** No robots.txt is made on this path. */
  isAbsent?: boolean;
  /** Why this path is only a hole. If it may be production, the source cannot be read. */
  unreadable?: string;
}

/** Where a framework's object keeps what. */
export interface Layout {
  framework: 'next-metadata' | 'next-sitemap' | 'plugin';
  /** The object that holds the rules and the sitemaps. */
  holder: Written;
  rulesKey: string;
  /** Where a `holder` that is not written yet would go: under a key of the configuration, */
  config?: { written: Written; key: string };
  /** or to where this package is called or named. */
  plugin?: string;
  hasDefaultRules?: boolean;
  /** A rule names one crawler, and not a list of them. */
  takesOneAgent?: boolean;
}

export const spanOfObject = ({ span = nowhere }: Dictionary): Span => span;

/** A key of a rule, or of the object that holds the sitemaps. */
interface Key {
  owner: Dictionary;
  key: string;
}

export class Printer {
  readonly pieces: TextPiece[] = [];
  readonly origins = new Map<Piece, LineOrigin>();

  constructor(readonly site: CallSite) {}

  field(owner: Value, key: string): Value {
    return memberOf(owner, key, this.site);
  }

  /** An unknown is printed as a hole without asking whether it is there. */
  isGiven(value: Value): boolean {
    return value.kind === 'unknown' || isTruthy(value, this.site);
  }

  itemsOf(value: Value): readonly Value[] {
    return value.kind === 'list' && !value.isSet ? value.items : [value];
  }

  plain(text: string, span: Span): void {
    this.pieces.push(computed(span, text));
  }

  line(start: string, item: Value, from: Key | undefined, fallback: Span): void {
    const value = isSeveral(item) ? { ...item.cause, hasLines: hasLines(item) } : item;
    const { pieces } = asText(value, { ...this.site, span: fallback });
    const [first, last] = [spanOfText({ pieces }), pieces.at(-1) ?? nowhere];
    // Only the pieces of one literal are sure to lie together.
    const isOneLiteral =
      isPlaced(first) &&
      first.start <= last.start &&
      pieces.every(({ encode }) => encode && encode === pieces[0]?.encode);
    const written = pieces.findLast((piece) => piece.text && piece.kind === 'literal');
    const span = isOneLiteral
      ? { start: first.start, end: last.end }
      : (written ?? (isPlaced(first) ? first : fallback));
    const head = computed(span, start);
    if (from) this.origins.set(head, { owner: writtenAs(from.owner), key: from.key, value });
    this.pieces.push(head);
    for (const piece of pieces) this.pieces.push(piece);
    this.plain('\n', span);
    this.site.run.budget.spend();
  }

  /** A line for each item of a list, or for the one value. */
  lines(field: string, from: Key): void {
    const value = this.field(from.owner, from.key);
    if (this.isGiven(value))
      for (const item of this.itemsOf(value)) this.line(`${field}: `, item, from, spanOfObject(from.owner));
  }

  unknownLines(cause: Value): void {
    const piece = holeFor({ ...unknownOf(cause, this.site), hasLines: true });
    this.pieces.push(piece);
    this.plain('\n', piece);
  }

  /** Prints each rule that is an object, and a hole for any other. */
  rules(rules: Value, print: (rule: Dictionary) => void): void {
    const items = this.itemsOf(rules);
    const causeOf = (item: Value): Value => (isSeveral(item) ? item.cause : item);
    for (const [index, rule] of items.map(causeOf).entries()) {
      if (rule.kind !== 'dictionary') {
        this.unknownLines(rule);
        continue;
      }
      print(rule);
      // If an unknown list is empty, a group may have no rule, and then takes the rules of the next.
      const paths = ['allow', 'disallow'].flatMap((key) => this.itemsOf(this.field(rule, key))).map(causeOf);
      const [first, ...others] = paths.filter((path) => !isNullish(path));
      const mayHaveNone = first?.kind === 'unknown' && others.every(({ kind }) => kind === 'unknown');
      if (index + 1 < items.length && mayHaveNone && isNullish(this.field(rule, 'disallow'))) this.unknownLines(first);
    }
  }
}
