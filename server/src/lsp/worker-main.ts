import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import { serve } from './server';

const scope = self as unknown as Worker;

serve(createConnection(new BrowserMessageReader(scope), new BrowserMessageWriter(scope)));
