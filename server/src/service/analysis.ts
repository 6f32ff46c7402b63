import type { Config } from '../features/config';
import type { RobotsFile } from '../features/robots-file';
import { Model } from '../matching/model';
import type { Position } from '../protocol/text';
import type { SiteFacts } from '../site/site-facts';
import type { Source } from '../sources/source';
import { commentedLinesOf, commentPieces } from '../sources/source-comments';
import { Positions } from '../support/positions';
import { Document, type Origin } from '../syntax/document';
import type { Reading } from '../syntax/readings';
import { asItIs, MappedRendering, type ParsedRendering } from './parsed-rendering';

/** All that an answer depends on, besides the source and its site. */
export interface Setting {
  config: Config;
  origin: Origin;
  /** For a site that served no file: the readings under which that closes it. */
  closedTo?: readonly Reading[];
  /** Why nothing can be told of this file, to follow "because". */
  unknown?: string;
  /** What a reader of any answer must be told, such as a redirect. */
  notes?: readonly string[];
  /** Told of a check that throws, while the others go on. Without it the exception passes through. */
  onFault?: (code: string, error: unknown) => void;
}

function parseRenderings(source: Source, { config, origin, closedTo, unknown }: Setting): ParsedRendering[] {
  const parse = (text: string, more?: Origin): Model =>
    new Model(new Document(text, { ...origin, ...more }), config.catalogue, closedTo);
  if (source.kind === 'plain') {
    const model = parse(source.text);
    model.served.unknown = unknown;
    return [asItIs(model)];
  }
  const [comments, positions] = [commentPieces(source), new Positions(source.text)];
  const commented = commentedLinesOf(source, positions);
  const all = source.renderings.map(
    (rendering) => new MappedRendering(rendering, comments, positions, commented, parse),
  );
  const production = all.filter(({ rendering }) => rendering.mayBeProduction);
  const variants = production.map(({ model }) => model);
  for (const { model, rendering } of all) {
    model.served = {
      variants: rendering.mayBeProduction ? variants : [model],
      condition: rendering.conditions.join(' and ') || undefined,
      unknown: unknown ?? source.unreadable ?? (variants.length > 0 ? undefined : 'no branch is for production'),
    };
  }
  return [...production, ...all.filter((each) => !production.includes(each))];
}

/** One version of one source, with its configuration and its site. The shells hold it only to ask the service. */
export class Analysis {
  /** `renderings` has those for production first. */
  constructor(
    readonly source: Source,
    readonly setting: Setting,
    readonly siteFacts: SiteFacts = {},
    readonly renderings: readonly ParsedRendering[] = parseRenderings(source, setting),
  ) {}

  /** The rendering that speaks for the source where only one can. */
  get main(): ParsedRendering {
    return this.renderings[0] as ParsedRendering;
  }

  get production(): ParsedRendering[] {
    return this.renderings.filter(({ model }) => this.main.model.served.variants.includes(model));
  }

  /** What the features work on. */
  file({ model }: ParsedRendering = this.main): RobotsFile {
    return { model, siteFacts: this.siteFacts, config: this.setting.config };
  }

  /** The first rendering that has the text at this position of the source, and the position there. */
  at(inSource: Position): { rendering: ParsedRendering; file: RobotsFile; position: Position } | undefined {
    for (const rendering of this.renderings) {
      const position = rendering.toRendering(inSource);
      if (position) return { rendering, file: this.file(rendering), position };
    }
    return undefined;
  }

  withText(text: string): Analysis {
    return new Analysis(this.source.withText(text), this.setting, this.siteFacts);
  }

  withSiteFacts(siteFacts: SiteFacts): Analysis {
    return new Analysis(this.source, this.setting, siteFacts, this.renderings);
  }
}
