import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createConnection } from 'vscode-languageserver/node';
import { nodeHost } from './node-host';
import { serve } from './server';

const checksPage = pathToFileURL(join(__dirname, '..', 'docs', 'checks.md'));

serve(createConnection(), nodeHost, `${checksPage.href}#{code}`);
