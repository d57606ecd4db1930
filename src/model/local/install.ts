import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { PinnedFile, PinnedModel } from './catalog.ts';
import { convert } from './convert/convert.ts';
import { HubRepo } from './hub.ts';
import { withFileLock } from './lock.ts';
import type { LocalOptions } from './options.ts';

const pathOf = (model: PinnedModel, { modelsDir }: LocalOptions) => join(modelsDir, `${model.name}.gguf`);

export const isInstalled = (model: PinnedModel, options: LocalOptions): boolean =>
  existsSync(pathOf(model, options));

/**
 * Returns the path of a built-in model's GGUF file, fetching it first if need be. The work is done in a
 * folder of its own and the file is moved into place last, so a file that is in place is whole.
 */
export async function install(
  model: PinnedModel,
  options: LocalOptions,
  patienceMs?: number,
): Promise<string> {
  const path = pathOf(model, options);
  if (existsSync(path)) return path;

  await new HubRepo(model.repo, options.hub).check(model.weights, patienceMs);
  await mkdir(options.modelsDir, { recursive: true });
  const onWait = () => options.announce(`Waiting for another process that is fetching ${model.name}.`);
  await withFileLock(path, onWait, async (held) => {
    if (existsSync(path)) return;
    const workDir = `${path}.unfinished`;
    await mkdir(workDir, { recursive: true });
    const finished = await build(model, workDir, options);
    held.throwIfAborted();
    await rename(finished, path);
    await rm(workDir, { recursive: true });
  });
  return path;
}

async function build(model: PinnedModel, workDir: string, options: LocalOptions): Promise<string> {
  const repo = new HubRepo(model.repo, options.hub);
  const download = async (file: PinnedFile, onProgress?: (bytes: number) => void) => {
    const path = join(workDir, `${file.name}.part`);
    await repo.download(file, path, onProgress);
    return path;
  };
  const downloadJson = async (file: PinnedFile) => JSON.parse(await readFile(await download(file), 'utf8'));
  const showing = async <T>(verb: string, work: (onProgress: (bytes: number) => void) => Promise<T>) => {
    const display = options.progress(`${verb} ${model.name}`, model.weights.bytes);
    return work((bytes) => display.update(bytes)).finally(() => display.stop());
  };

  const { name, sources } = model;
  const description = sources && {
    name,
    config: await downloadJson(sources.config),
    tokenizer: await downloadJson(sources.tokenizer),
    tokenizerConfig: sources.tokenizerConfig && (await downloadJson(sources.tokenizerConfig)),
  };
  const weights = await showing('Downloading', (onProgress) => download(model.weights, onProgress));
  if (!description) return weights;

  const converted = join(workDir, 'converted.part');
  await showing('Converting', (onProgress) => convert(description, weights, converted, onProgress));
  return converted;
}
