import type * as vscode from 'vscode';
import type { Baselines } from './baseline';
import type { RobotsFiles } from './files/robots-files';
import type { EditPreview } from './preview/edit-preview';
import type { Reports } from './reports';
import type { Server } from './server';
import type { LiveFiles } from './site/live-files';
import type { TesterLists } from './tester/tester-lists';
import type { VirtualDocuments } from './virtual-documents';

/** What the features share. Each feature's `register` takes what it needs. */
export interface Parts {
  context: vscode.ExtensionContext;
  server: Server;
  files: RobotsFiles;
  documents: VirtualDocuments;
  liveFiles: LiveFiles;
  reports: Reports;
  baselines: Baselines;
  preview: EditPreview;
  testerLists: TesterLists;
}
