import { test } from 'vitest';
import { expectAgreement } from '../sources/templates/agreement';
import { expectBrokenUnreadable, expectPromisesKept } from '../sources/templates/promises';
import { programs } from './template-programs';

test.each(Object.keys(programs))('the renderings of random templates are what %s prints', (name) => {
  expectAgreement(name, 250, programs[name]);
});

test.each(Object.keys(programs))('verdicts, findings and edits hold for what %s prints', (name) => {
  expectPromisesKept(name, 20, programs[name]);
});

test.each(Object.keys(programs))('a syntax error that %s refuses makes a template unreadable', (name) => {
  expectBrokenUnreadable(name, programs[name]);
});
