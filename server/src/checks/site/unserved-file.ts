import type { ReadRival } from '../../site/site-facts';
import { generatorKindOf } from '../../sources/generators/names';
import { clip, list } from '../../support/wording';
import type { Check } from '../check';
import { fileRange } from '../file/file-range';
import { contrast } from './rivals';

const hugoSite = (more: string): Record<string, string> => ({
  'hugo.toml': `baseURL = "https://shop.example/"\n${more}`,
});

function describeInstead(rivals: readonly ReadRival[]): string {
  const served = rivals.map(({ path }) => clip(path));
  return served.length > 0 ? ` They get ${served.length > 1 ? 'one of ' : ''}${list(served)} instead.` : '';
}

export const unservedFile: Check = {
  code: 'unserved-file',
  severities: ['warning'],
  mustHoldIn: 'first branch',
  explanation: `Crawlers never get this file, so none of its rules holds. A switch of the framework is off, the build does
not copy it, a template or a plugin writes over it, or a middleware sends the request to a log-in page. The message names
the cause and the change that mends it. Nothing is reported if a build script or a configuration mentions the file, since
that may serve it in another way, or if the file is what a plugin wrote. [Projects](reference/site.md) has the rules
for each framework.`,
  example: {
    text: 'User-agent: *\nDisallow: /drafts/\n',
    path: 'layouts/robots.txt',
    files: hugoSite(''),
    fixed: { files: hugoSite('enableRobotsTXT = true\n') },
  },
  *find({ document, model, siteFacts: { project, statedRoot, rivals = [] } }) {
    if (!project || document.origin.mayBeProduction === false) return;
    const { unserved, framework } = project;
    const range = fileRange(document);
    const winner = rivals.find(({ wins }) => wins);
    // With a stated root, the user has told us that the build is another than the framework's own.
    if (unserved && !(statedRoot && unserved.isStray)) {
      const instead = describeInstead(
        winner ? [winner] : project.role && !rivals.some(({ wins }) => wins === false) ? [] : rivals,
      );
      yield { range, message: `Crawlers never get this file, because ${unserved.cause}.${instead} ${unserved.mend}` };
    } else if (winner) {
      const { isSame, sentence } = contrast(model, winner);
      // next-sitemap writes into the source tree, and people commit what it has written.
      if (generatorKindOf(winner.path) === 'next-sitemap' && isSame !== false) return;
      const cause =
        winner.role === 'plugin'
          ? `the plugin in ${clip(winner.path)} writes over it`
          : `${framework.name} serves ${clip(winner.path)} in its place`;
      yield { range, message: `Crawlers never get this file, because ${cause}. ${sentence} Keep only one of the two.` };
    }
  },
};
