import type { CallSite } from '../engine/run';
import { computed, textValue } from '../engine/text';
import { isNullish, type Dictionary, type Value } from '../engine/values';
import { callFunction } from '../script/builtins/globals';
import { awaited, fieldsIn } from '../script/semantics/conversions';
import { writtenAs } from '../script/semantics/members';
import { Printer, spanOfObject, type Printout } from './printer';

/** What Next.js prints for app/robots.ts. */

function printRule(owner: Dictionary, printer: Printer): void {
  const span = spanOfObject(owner);
  const agent = printer.field(owner, 'userAgent');
  if (printer.isGiven(agent)) printer.lines('User-Agent', { owner, key: 'userAgent' });
  else {
    // An empty string keeps its piece, so that a name can be completed there.
    const empty = agent.kind === 'text' ? agent.pieces : [];
    printer.line(
      'User-Agent: ',
      textValue([...empty, computed(empty[0] ?? span, '*')]),
      { owner, key: 'userAgent' },
      span,
    );
  }
  printer.lines('Allow', { owner, key: 'allow' });
  printer.lines('Disallow', { owner, key: 'disallow' });
  const delay = printer.field(owner, 'crawlDelay');
  if (printer.isGiven(delay)) printer.line('Crawl-delay: ', delay, { owner, key: 'crawlDelay' }, span);
  const { entries, rest } = fieldsIn(printer.field(owner, 'other'), printer.site);
  for (const [field, values] of entries)
    if (!isNullish(values))
      for (const item of printer.itemsOf(values)) printer.line(`${field}: `, item, undefined, span);
  if (rest) printer.unknownLines(rest);
  printer.plain('\n', span);
}

export function printNextMetadata(exported: Value, site: CallSite): Printout {
  const owner = awaited(callFunction(exported, [], site));
  const printer = new Printer(site);
  const { pieces, origins } = printer;
  if (owner.kind !== 'dictionary') return (printer.unknownLines(owner), { pieces });
  printer.rules(printer.field(owner, 'rules'), (rule) => printRule(rule, printer));
  const host = printer.field(owner, 'host');
  if (printer.isGiven(host)) printer.line('Host: ', host, { owner, key: 'host' }, spanOfObject(owner));
  printer.lines('Sitemap', { owner, key: 'sitemap' });
  return { pieces, origins, layout: { framework: 'next-metadata', holder: writtenAs(owner), rulesKey: 'rules' } };
}
