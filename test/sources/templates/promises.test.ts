import { test } from 'vitest';
import { engines } from './engines';
import { expectBrokenUnreadable, expectPromisesKept } from './promises';

test.each(Object.keys(engines))('verdicts, findings and edits hold for what %s prints', (name) => {
  expectPromisesKept(name, 12, (texts, settings) => texts.map((text) => engines[name](text, settings)));
});

test.each(Object.keys(engines))('a syntax error that %s refuses makes a template unreadable', (name) => {
  expectBrokenUnreadable(name, (texts, settings) => texts.map((text) => engines[name](text, settings)));
});
