import { isCertain } from '../../matching/certainty';
import type { Defeat } from '../../matching/dead-rules';
import { exampleDecidedAlike } from '../../matching/examples';
import { uniqueBy } from '../../support/collections';
import { clip, lineLabel, list, quote } from '../../support/wording';
import { contentRange, insertAfter } from '../../syntax/editing/edits';
import type { Rule } from '../../syntax/groups';
import { contentOf } from '../../syntax/line';
import type { Check, CheckContext, DraftFinding } from '../check';

/** An extension in any folder, or in any below a fixed one: `*.css$`, `/core/*.js?`. A page is no file type. */
const fileType = /^[^*]*(?:\*\/)?(\*\.(?!html?\b|php|aspx?\b)([a-z][a-z\d]{1,4})[?*$]{0,3})$/i;

/** A folder, or a path with no wildcard, query or extension. A rule that says more was aimed at those very files. */
const folder = /^\/[^*?$=]*\/\*?$|^\/[^*?$=.]+\*?$/;

/** By extension, the names of folders that plainly hold such files. */
const homes: [extensions: RegExp, names: string][] = [
  [/^css$/, 'css|styles?|stylesheets|static|assets|themes?'],
  [/^m?js$/, 'js|javascripts?|static|assets|themes?'],
  [/^(?:png|jpe?g|gif|svg|webp|avif)$/, 'img|images?|photos|pictures|uploads|static|assets'],
  [/^(?:woff2?|ttf|otf|eot)$/, 'fonts?|static|assets'],
  [/^pdf$/, 'pdfs?|documents|downloads'],
];

function holdsSuchFiles(extension: string): (defeat: Defeat) => boolean {
  const names = homes.find(([extensions]) => extensions.test(extension.toLowerCase()))?.[1];
  const lastFolder = names && new RegExp(`[/_-](?:${names})(?:[-_]?files)?/?\\*?$`, 'i');
  return ({ by }) => Boolean(lastFolder && lastFolder.test(by.pattern));
}

function report(
  { document }: CheckContext,
  rule: Rule,
  ending: string,
  defeat: Defeat,
  others: Defeat[],
): DraftFinding {
  const { line } = defeat.by.rule;
  const winner = `Allow: ${line.value.replace(/\*$/, '')}${ending}`;
  return {
    range: contentRange(rule.line),
    message() {
      const example = clip(exampleDecidedAlike(defeat.witness, defeat.set));
      const folders = list(others.map(({ by }) => clip(by.rule.line.value, 40)));
      const rest = folders && ` The same goes for ${folders}.`;
      return `${example} stays blocked: ${quote(contentOf(line))} on ${lineLabel(line)} is longer than this rule, and the longer rule wins.${rest}`;
    },
    related: [{ line, message: 'This rule wins' }],
    fixes: () => [
      {
        title: `Add ${quote(winner)}: then those files are allowed under ${clip(line.value, 40)}`,
        edits: [insertAfter(document, line, [winner])],
      },
    ],
  };
}

export const ineffectiveAllow: Check = {
  code: 'ineffective-allow',
  severities: ['information', 'warning'],
  explanation: `An \`Allow\` for a file type loses to a longer \`Disallow\`, so files of that type in that folder stay
blocked. The longest pattern wins, however specific the other one looks. It is a warning when the folder's name says
that it holds such files. Fix All never removes this rule.`,
  fix: 'Add an `Allow` for that folder, which is longer and wins.',
  example: {
    text: 'User-agent: *\nDisallow: /static-files/\nAllow: /*.css$\n',
    fixed: 'User-agent: *\nDisallow: /static-files/\nAllow: /static-files/*.css$\n',
  },
  *find(context) {
    const { document, deadRules, budget, isAccountedFor } = context;
    const isRelevant = ({ by, set }: Defeat): boolean => !isAccountedFor(by.rule.line) && isCertain(document, set);
    for (const { rules } of document.outline.groups) {
      for (const rule of rules.filter(({ allow }) => allow)) {
        const [, ending, extension] = fileType.exec(rule.pattern) ?? [];
        if (!ending || !extension || isAccountedFor(rule.line)) continue;
        const defeats = budget.within(() =>
          [...deadRules.partialDefeatsOf(rule, ({ pattern }) => folder.test(pattern))].filter(isRelevant),
        );
        const grave = defeats?.find(holdsSuchFiles(extension));
        const [defeat, ...others] = uniqueBy([...(grave ? [grave] : []), ...(defeats ?? [])], ({ by }) => by.pattern);
        if (defeat)
          yield Object.assign(report(context, rule, ending, defeat, others), grave && { severity: 'warning' });
      }
    }
  },
};
