import { byCharacter, type Memory } from './records.ts';
import { statementsIn } from './terms.ts';

/** What someone cannot or will not eat. */
export const DIET =
  /\b(allerg|intoleran|anaphyla|co?eliac|gluten|diabet|vegan|vegetarian|halal|kosher|(can|don)([’']|no)t (eat|drink)|can([’']|no)t have (dairy|milk|eggs?|\w*nuts?|sugar|alcohol|wheat|soy|\w*fish))|过敏|過敏|糖尿病|吃素|不能吃|アレルギー|食べられ(ない|ません)|ベジタリアン/i;

export const NAME =
  /\b([Mm]y name( is|[’']s)|[Nn]ame[’']s|[Cc]all me(?! (later|back|when|if|at|on|to\w+))|[Ii] go by|[Ii]t[’']s \p{Lu}\p{Ll}+,? (by the way|btw))\b|\b[Ii](['’]?m| am) (called |\p{Lu}\p{Ll}+)|我叫|(^|[请就以都，])叫我|我的名字|名前は|と申します|と呼んで/u;

/** The names that someone introduces themselves by. */
export const namesGivenIn = (text: string): string[] =>
  Array.from(
    text.matchAll(/\b(?:[Mm]y name is|[Cc]all me|I['’]m|I am) (\p{Lu}\p{Ll}+)/gu),
    ([, name]) => name ?? '',
  );

/** Where someone lives. They have one home at a time. */
export const HOME =
  /\b([Ll]iv(e|es|ing) in|[Mm]ov(ed|ing) to) (?!(the|an?|my|this|that|our|his|her|their)\b)|住在|搬到|搬去|に住んで|引っ越/;

/**
 * Links that must not be missed, and that small embedding models do miss: to them "what should I bake?" is
 * no nearer a nut allergy than a new pair of socks. Each is a search key that no text can spell.
 */
const ASSOCIATIONS = [
  {
    key: '#diet',
    memory: DIET,
    cue: /\b(bak(e|ing)|cook|eat(ing)?\b|food|meal|recipe|snack|breakfast|lunch|dinner|supper|dessert|cake|brownie|restaurant|menu|hungry|picnic|take(away|out))|吃|烤|饭|做菜|蛋糕|餐|饿|食べ|料理|焼|ケーキ|ご飯|お菓子/i,
  },
  {
    key: '#name',
    memory: NAME,
    cue: /\b(who (am i|i am)|my name|(remember|know|recogni[sz]e) me)\b|我是谁|我叫什么|我的名字|记得我吗|(私|僕|俺)の名前/i,
  },
  {
    key: '#home',
    memory: HOME,
    cue: /\b(where (do |am )?i (live|living|based)|my (city|town|address))\b|我住在?哪|どこに住/i,
  },
];

export function associationsOf(memory: Memory, passage: string): string[] {
  if (memory.significance < 4 || byCharacter(memory)) return [];
  const told = statementsIn(passage);
  return ASSOCIATIONS.filter((association) => association.memory.test(told)).map(({ key }) => key);
}

export const associationsCalledBy = (cue: string): string[] =>
  ASSOCIATIONS.filter((association) => association.cue.test(cue)).map(({ key }) => key);
