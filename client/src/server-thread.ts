import type { MessagePort, Worker } from 'node:worker_threads';

/** The server runs in a thread, which starts in a third of the time that a process takes. */
export interface ServerThread {
  worker: Worker;
  /** It closes when the thread ends, however that happens. */
  port: MessagePort;
}
