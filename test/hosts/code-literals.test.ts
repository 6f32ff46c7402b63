import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findOrInstall, onPath } from '../editor/programs';
import { answer, sending } from '../sources/embedded/code-reading';
import { folderWith } from '../support/command';

const raw = String.raw;
const output = (program, args, cwd?) => execFileSync(program, args, { cwd, encoding: 'utf8' });

const languages = {
  py: {
    find: () => onPath('python3'),
    print: (program, code) =>
      output(program, ['-c', `from textwrap import dedent\nfrom inspect import cleandoc\nprint(${code}, end="")`]),
    expressions: [
      raw`"A: \x41\u00e9\t\\ \" \' \$\n" 'B: \
c'`,
      raw`r"A: \n\"" + f"{{b}}\n"`,
      'dedent("""\\\n    A: b\n      \n      C: d\n    """)',
      'dedent("""\n\tA: b\n\n\tC: d\n""").strip()',
      'cleandoc("""A: b\n     C: d\n       E: f\n     """)',
      raw`"A: 5%% b\n" % ()`,
      raw`"\r\n".join(("A: b", "", 'C: d',))`,
    ],
  },
  rb: {
    find: () => findOrInstall('ruby'),
    print: (program, code) => output(program, ['-Ku', '-e', `text = ${code}\nprint text`]),
    expressions: [
      raw`"A: \x41\u00e9\u{e9}\s\\ \" \$ \#{a} # b\n" 'C: \n \\ \''`,
      '<<~A\n    A: b\n\n      C: d\\n\n    E: \\\n    f\n  A',
      "<<~'A'.strip\n    A: #{b} \\n\n  A",
      '<<-A.chomp\n    A: b\n  A',
      raw`%Q(A: (b)\n) + %q[C: \n]`,
      raw`["A: b", 'C: d'].join("\n")`,
    ],
  },
  php: {
    find: () => findOrInstall('php'),
    print: (program, code) => output(program, ['-r', `echo ${code};`]),
    expressions: [
      raw`"A: \x41\u{e9} \\ \" \' \$a /*.b$ \{ {c}\n" . 'D: \n \\ \' $e'`,
      '<<<Z\n    A: b \\" \\t\n\n      C: d\n    Z',
      "<<<'Z'\n  A: $b \\n\n\n  Z",
      raw`trim(implode("\n", array('', 'A: b', "C: d", '')))`,
      raw`sprintf("A: 5%%\n")`,
    ],
  },
  java: {
    find: () => onPath('javac') && onPath('java'),
    print(program, code) {
      const main = `class A { public static void main(String[] a) { System.out.print(${code}); } }`;
      return output(
        program,
        ['-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8', 'A.java'],
        folderWith({ 'A.java': main }),
      );
    },
    expressions: [
      raw`"A: \u00e9\s\\ \" \'\n" + String.join("\n", "B: c", "D: e")`,
      '"""\n      A: b  \n\n        C: "d"\\s\n      E: \\\n      f\n    """',
      '"""\n      A: b\n      C: d"""',
    ],
  },
  rs: {
    find: () => onPath('rustc'),
    print(program, code) {
      const cwd = folderWith({ 'a.rs': `fn main() { print!("{}", ${code}); }` });
      output(program, ['a.rs'], cwd);
      return output(join(cwd, 'a'), []);
    },
    expressions: [
      raw`concat!("A: \x41\u{e9}\\ \"\n\
        B: c\n", r#"D: "e" \n"#)`,
      raw`format!("A: {{b}}\n")`,
      raw`vec!["A: b", "C: d"].join("\n")`,
    ],
  },
};

for (const [ending, { find, print, expressions }] of Object.entries(languages))
  test.for(expressions)(`a literal of a .${ending} file is what its language prints: %s`, (expression, { skip }) => {
    const program = find() ?? skip();
    expect(answer(`a.${ending}`, sending[ending](expression))).toEqual([print(program, expression)]);
  });
