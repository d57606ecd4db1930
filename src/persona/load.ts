import { realpathSync, statSync } from 'node:fs';
import { dirname, parse, resolve, sep } from 'node:path';
import { readYamlFile } from '../yaml-file.ts';
import { type Card, cardSchema, characterId } from './card.ts';

const MAX_AVATAR_BYTES = 8 * 1024 * 1024;

/** Throws a `Problem` that gives the file, line and field of each fault. */
export function loadCard(file: string): Promise<Card> {
  const schema = cardSchema.transform(({ id, avatar, ...fields }, context): Card => {
    const fault = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    const card = { ...fields, id: id ?? idFromName(parse(file).name) };
    if (!characterId.safeParse(card.id).success)
      fault('id', "is needed, as the file's name cannot serve as one");

    if (avatar === undefined) return card;
    if (/^https?:\/\//.test(avatar)) return { ...card, avatar: { url: avatar } };
    const image = resolve(dirname(file), avatar);
    const problem = imageFault(image, dirname(file));
    if (problem) fault('avatar', problem);
    return { ...card, avatar: { file: image } };
  });
  return readYamlFile(file, schema);
}

const idFromName = (name: string) =>
  (name.normalize('NFKC').match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? []).join('-').toLowerCase();

/** An avatar is uploaded, so a card must not be able to name just any file. */
function imageFault(image: string, folder: string): string | undefined {
  if (!/\.(png|jpe?g|gif|webp)$/i.test(image)) return 'must be a URL, or a PNG, JPEG, GIF or WebP file';
  const stats = statSync(image, { throwIfNoEntry: false });
  if (!stats?.isFile()) return 'names a file that does not exist';
  if (!realpathSync(image).startsWith(realpathSync(folder) + sep)) return "must be inside the card's folder";
  return stats.size > MAX_AVATAR_BYTES ? 'is larger than 8 MB' : undefined;
}
