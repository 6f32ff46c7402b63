import { allChecks } from '../../checks/all';
import { severities } from '../../checks/check';
import type { SeverityOverrides } from '../../checks/run';
import { parseCrawlers } from '../../crawlers/typed-names';
import { defaultConfig, type Config } from '../../features/config';
import type { StatedValue, StatedValues } from '../../sources/source';
import { attempt, Refusal } from '../../support/refusal';
import { parseUri, resolveIn, volumeOf } from '../../support/uris';
import { parseSite } from '../../support/urls';
import { crawlers } from './crawlers';
import { entriesOf, flag, known, oneOf, statedValue, text, texts } from './values';

/** What one place states: the flags, a robots-lens.json, or the editor's settings. */
export interface Layer {
  values: Partial<Config>;
  /** Patterns, as in .gitignore, for what a folder search skips. */
  exclude: string[];
  /** What was left out of `values`, and why. Each sentence names the place. */
  mistakes: string[];
}

export const severityChoices = [...severities, 'off'] as const;
export const fileKeys = [
  'checks',
  'agents',
  'site',
  'root',
  'failOn',
  'exclude',
  'crawlers',
  'values',
  '$schema',
] as const;
export const settingKeys = ['checks', 'agents', 'site', 'root', 'groupLens'] as const;

type Key = (typeof fileKeys | typeof settingKeys)[number];

interface LayerFormat {
  /** For messages. */
  name: string;
  keys: readonly Key[];
  /** What `root` is relative to. */
  folder?: string;
}

function readChecks(value: unknown, guard: (work: () => void) => void): SeverityOverrides {
  const codes = allChecks.map(({ code }) => code);
  const checks: Record<string, (typeof severityChoices)[number]> = {};
  for (const [code, severity] of entriesOf(value, 'checks'))
    guard(() => (checks[known(code, codes, 'check')] = oneOf(severityChoices)(severity, code)));
  return checks;
}

function readStated(value: unknown, guard: (work: () => void) => void): StatedValues {
  const entries: [string, StatedValue][] = [];
  for (const [name, each] of entriesOf(value, 'values')) guard(() => entries.push([name, statedValue(each, name)]));
  return Object.fromEntries(entries);
}

function readRoot(path: string, folder: string | undefined): string | undefined {
  if (/\p{Surrogate}/u.test(path)) throw new Refusal('"root" is not the name of a folder.');
  // To read a share is to sign in to its server, which a project's files must not bring about.
  const base = /^[\\/]{2}/.test(path) && parseUri(folder ?? '');
  if (base && volumeOf(base)) throw new Refusal('"root" names a network share. Give a relative path or a drive.');
  return folder && resolveIn(folder, path).replace(/\/?$/, '/');
}

/** A mistake costs only its own value. An empty value states nothing. */
export function readLayer(raw: unknown, { name, keys, folder }: LayerFormat): Layer {
  const layer: Layer = { values: {}, exclude: [], mistakes: [] };
  const { values } = layer;
  const guard = (work: () => void): void => {
    const result = attempt(work);
    if (result instanceof Refusal) layer.mistakes.push(`${name}: ${result.message}`);
  };
  const readers: Record<Key, (value: unknown, key: string) => unknown> = {
    checks: (value) => (values.checks = readChecks(value, guard)),
    agents: (value, key) => texts(value, key).length > 0 && (values.agents = texts(value, key)),
    site: (value, key) => text(value, key) && parseSite(text(value, key)) && (values.site = text(value, key)),
    root: (value, key) => text(value, key) && (values.root = readRoot(text(value, key), folder)),
    failOn: (value, key) => (values.failOn = oneOf(['error', 'warning'])(value, key)),
    exclude: (value, key) => (layer.exclude = texts(value, key)),
    crawlers: (value, key) => (values.catalogue = crawlers(value, key)),
    values: (value) => (values.values = readStated(value, guard)),
    groupLens: (value, key) => (values.groupLens = flag(value, key)),
    $schema: text,
  };
  guard(() => {
    for (const [key, value] of entriesOf(raw, 'The configuration'))
      if (value !== undefined && value !== null) guard(() => readers[known(key, keys, 'key')](value, key));
  });
  return layer;
}

/** The first layer that states a value has its way. Checks are put together code by code, and values name by name. */
export function combine(layers: readonly Layer[]): { config: Config; mistakes: string[] } {
  const config = layers.reduceRight<Config>(
    (below, { values }) => ({
      ...below,
      ...values,
      checks: { ...below.checks, ...values.checks },
      values: { ...below.values, ...values.values },
    }),
    defaultConfig,
  );
  const slips = (config.agents === defaultConfig.agents ? [] : config.agents)
    .map((agent) => attempt(() => parseCrawlers(config.catalogue, agent)))
    .flatMap((result) => (result instanceof Refusal ? `"agents": ${result.message}` : []));
  return { config, mistakes: [...layers.flatMap(({ mistakes }) => mistakes), ...slips] };
}
