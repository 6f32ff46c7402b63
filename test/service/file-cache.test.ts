import { expect, test } from 'vitest';
import { FileCache } from '../../server/src/service/file-cache';

test('an import is read once, and a change or a new file on disk is noticed', async () => {
  const disk = { a: 'one' };
  let reads = 0;
  const cache = new FileCache();
  const host = cache.over({ readFile: async (uri) => (reads++, disk[uri] && Buffer.from(disk[uri])) });
  for (const uri of ['a', 'a', 'b', 'b']) await host.readFile(uri, 9);
  expect([reads, await cache.isOutdated()]).toEqual([2, false]);
  disk.a = 'two';
  expect(await cache.isOutdated()).toBe(true);
  Object.assign(disk, { a: 'one', b: 'new' });
  expect(await cache.isOutdated()).toBe(true);
});
