import { valueRange } from '../../syntax/editing/edits';
import { fields } from '../../syntax/fields';
import type { Check } from '../check';

const secretEnding =
  /(\.(env(\.\w+)?|sql|sqlite3?|dump|bak|pem|htpasswd|zip|tar|t?gz|7z|rar)|id_rsa|\.git\/?|credentials\.json)\$?$/i;
const archive = /(?<!\.sql)\.(zip|tar|t?gz|7z|rar)\$?$/i;

export const exposesSecretPath: Check = {
  code: 'exposes-secret-path',
  severities: ['information'],
  explanation: `The rule names a file that should not be public at all, such as \`.env\`, a key, a database dump or a
backup. Anyone can read robots.txt, and it keeps nobody out. A wildcard such as \`/*.sql$\` gives nothing away and is
fine.`,
  example: {
    text: 'User-agent: *\nDisallow: /backup-2026.sql\n',
    fixed: '# The backup is no longer on the web server.\nUser-agent: *\nDisallow:\n',
  },
  *find({ document }) {
    for (const line of document.readLines.filter(({ value }) => value.includes('.') || value.includes('_rsa'))) {
      const { value, field } = line;
      if (field !== fields.disallow || value.includes('*') || line.hole || !secretEnding.test(value)) continue;
      if (archive.test(value) && !/backup|dump|\bdb\b|database/i.test(value)) continue;
      const message =
        'Anyone can read this line and learn where a sensitive file is. Take the file off the server or require a login.';
      yield { range: valueRange(line), message };
    }
  },
};
