/* global Buffer, process, require, URL */
/* eslint-disable @typescript-eslint/no-require-imports */

/**
 * Loaded with --require, this shows the built code a Windows: its paths, its file URLs, drives without letter case, and
 * git's way to print them. The drives are the folders in WINDOWS_DRIVES, and S: stands for C:\work, as after `subst`.
 */
const childProcess = require('node:child_process');
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const url = require('node:url');

const { WINDOWS_DRIVES: drives, WINDOWS_CWD: cwd } = process.env;
const env = { ...process.env };
const { win32 } = path;
/** The program's own files stay where they are. */
const isOwn = (file) => file.startsWith(path.dirname(process.argv[1]));

function onDisk(given) {
  if (typeof given !== 'string' || isOwn(given)) return given;
  const full = win32.resolve(cwd, given).replace(/^s:/i, 'C:\\work');
  // No name is ever taken for a share on the network.
  if (!/^[a-z]:\\/i.test(full)) throw new Error(`${given} is on no drive`);
  return full
    .replace(':', '')
    .split('\\')
    .reduce((folder, name) => {
      const names = fs.existsSync(path.join(folder, '/')) ? fs.readdirSync(folder) : [];
      return path.join(folder, names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
    }, drives);
}

const onDrive = (real) => win32.normalize(path.relative(drives, real).replace(/^./, '$&:\\'));
const trueName = (given) => onDrive(fs.realpathSync(onDisk(given)));

function mapped(functions) {
  const wrap = ([name, call]) => [name, (file, ...rest) => call(onDisk(file), ...rest)];
  const taken = Object.entries(functions).filter(([name, each]) => /^[a-z]/.test(name) && typeof each === 'function');
  return { ...functions, ...Object.fromEntries(taken.map(wrap)) };
}

function spawnSync(_program, [flag, folder, ...args], { input }) {
  const given = args.map((arg) => (/^[a-z]:\\/i.test(arg) ? onDisk(arg) : arg));
  const result = childProcess.spawnSync('git', [flag, onDisk(folder), ...given], { input, env });
  if (args.includes('rev-parse')) {
    const asPrinted = (line) => (path.isAbsolute(line) ? onDrive(line).replaceAll('\\', '/') : line);
    result.stdout = Buffer.from(result.stdout.toString().replace(/.+/g, asPrinted));
  }
  return result;
}

const modules = {
  'node:path': { ...win32, join: (...parts) => (isOwn(parts[0]) ? path : win32).join(...parts) },
  'node:url': {
    fileURLToPath: (uri) => url.fileURLToPath(uri, { windows: true }),
    // Off Windows, Node gives the root of a drive a second slash.
    pathToFileURL: (file) => new URL(url.pathToFileURL(file, { windows: true }).href.replace(/\/\/$/, '/')),
  },
  'node:fs': {
    ...mapped(fs),
    renameSync: (from, to) => fs.renameSync(onDisk(from), onDisk(to)),
    // Only the native one asks the system, and so knows a name's letter case and what a drive stands for.
    realpathSync: Object.assign((given) => trueName(given) && win32.resolve(cwd, given), { native: trueName }),
    promises: { ...mapped(fs.promises), realpath: async (given) => trueName(given) },
  },
  'node:child_process': { spawnSync },
};

const { require: load } = Module.prototype;
Module.prototype.require = function (name) {
  return modules[name] ?? load.call(this, name);
};
process.cwd = () => cwd;
process.env.PATH = 'C:\\Git';
Object.defineProperty(process, 'platform', { value: 'win32' });
