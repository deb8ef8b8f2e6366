// Installs an entry's packages outside the project, and bundles its page there.

import { existsSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import envPaths from 'env-paths';
import { build } from 'esbuild';
import type { Entry } from './entries.ts';

const CACHE = process.env.WAYFIELD_CACHE || envPaths('wayfield', { suffix: '' }).cache;

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Where am I?</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css">
<body><script type="module" src="page.js"></script></body>
</html>
`;

/** Gives a folder with `index.html`, to be served as it is. */
export async function buildPage(entry: Entry): Promise<string> {
  const folder = await install(entry.install);
  const source = join(folder, entry.name, 'source');
  const site = join(folder, entry.name, 'site');
  // Beside the installed packages, a page's imports cannot find the project's own React.
  await cp(new URL('pages', import.meta.url), source, { recursive: true });
  await build({
    stdin: {
      contents: `import './page.css'; import './${entry.page}';`,
      resolveDir: source,
    },
    absWorkingDir: folder,
    outfile: join(site, 'page.js'),
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    loader: { '.png': 'dataurl', '.svg': 'dataurl' },
    define: { 'process.env.NODE_ENV': '"production"' },
    logLevel: 'error',
  });
  await writeFile(join(site, 'index.html'), HTML);
  return site;
}

export async function install(packages: string[]): Promise<string> {
  const folder = join(CACHE, 'bench-packages', packages.join('+').replaceAll('/', '_'));
  // npm writes the lock last, so an install that was cut short is done again.
  if (existsSync(join(folder, 'package-lock.json'))) return folder;
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'package.json'), '{}');
  const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund'];
  const { status, stderr, error } = spawn.sync('npm', ['install', ...flags, ...packages], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`Could not install ${packages.join(', ')}: ${error ?? stderr}`);
  return folder;
}
