import { test } from 'vitest';
import { expectAgreement } from '../sources/templates/agreement';
import { expectBrokenUnreadable, expectPromisesKept } from '../sources/templates/promises';
import { jinja, programs } from './template-programs';

test.each(Object.entries({ ...programs, jinja }))(
  'the renderings of random templates are what %s prints',
  (name, print) => {
    expectAgreement(name, 250, print);
  },
);

test.each(Object.keys(programs))('verdicts, findings and edits hold for what %s prints', (name) => {
  expectPromisesKept(name, 20, programs[name]);
});

test.each(Object.keys(programs))('a syntax error that %s refuses makes a template unreadable', (name) => {
  expectBrokenUnreadable(name, programs[name]);
});
