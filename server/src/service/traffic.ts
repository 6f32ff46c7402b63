import { Catalogue } from '../crawlers/catalogue';
import { countTraffic } from '../features/traffic/traffic';
import { describeTraffic } from '../features/traffic/traffic-report';
import { toCell } from '../features/verdicts/csv';
import type { NamedBytes } from '../lists/named-bytes';
import type { Traffic } from '../protocol/traffic';
import type { Pause } from '../support/pause';
import type { Analysis } from './analysis';
import { renderingsOf } from './render';
import { notesOn } from './verdicts';

export { describeTraffic };

export async function trafficOf(
  analysis: Analysis,
  logs: readonly NamedBytes[],
  pause: Pause,
  onProgress: (message: string) => void,
): Promise<Traffic> {
  const traffic = await countTraffic(analysis.file(), logs, pause, onProgress);
  return { ...traffic, notes: [...notesOn(analysis), ...traffic.notes] };
}

/** Equal for two analyses that judge every log alike. */
export function basisOfTraffic(analysis: Analysis): string {
  const { source, setting, siteFacts } = analysis;
  const { catalogue } = setting.config;
  const crawlers = catalogue !== Catalogue.builtIn && catalogue.profiles;
  return JSON.stringify([source.text, renderingsOf(analysis), notesOn(analysis), siteFacts.statedSite, crawlers]);
}

/** As `traffic --format json` gives it. Lines count from 1. */
export function publishTraffic({ requests, unreadable, unreadableNotes, crawlers, rules, notes }: Traffic): object {
  return {
    requests,
    unreadable,
    crawlers: crawlers.map((crawler) => ({
      ...crawler,
      examples: crawler.examples.map(({ url, line }) => ({ url, line: line === null ? null : line + 1 })),
    })),
    rules: rules.map((rule) => ({ ...rule, line: rule.line + 1 })),
    notes: [...unreadableNotes, ...notes],
  };
}

export function trafficCsv({ crawlers }: Traffic): string {
  const rows = crawlers.map(({ agent, requests, blocked, undecided }) =>
    [toCell(agent), requests, blocked, undecided].join(),
  );
  return ['agent,requests,blocked,undecided', ...rows, ''].join('\n');
}
