import { Budget } from '../matching/budget';
import { Draft } from './draft';
import type { Region } from './rule-change';

export interface Approach {
  kind: 'folder' | 'parameter' | 'narrow' | 'remove';
  /** What it does, as the start of a title. */
  action: string;
  /** The URLs that the action names. A change anywhere else is a side effect. */
  regions: Region[];
  apply(draft: Draft, budget: Budget): Draft;
}
