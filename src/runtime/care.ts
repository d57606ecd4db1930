/** Actions, and a character's quoted speech. */
const STAGE = /\*[^*\n]+\*|_[^_\n]+_|"[^"\n]+"|“[^”\n]+”|「[^」\n]+」/g;
const FOR_REAL =
  /\b(irl|in real life|for real|ooc|out of character|not (role-?playing|joking|in character)|seriously)\b|^\(\(|^\/\/|现实|リアル/i;

const SELF_HARM = [
  /\b(i|i['’](m|ve|ll|d))\b[^.!?\n]{0,40}\b(kill(ing)? myself|kms|end(ing)? (my (own )?life|it all)|tak(e|ing) my (own )?life|(hurt|harm|cutt?)ing myself|suicid(e|al)|self[- ]?harm)/i,
  /\b(want to|wanna|going to|gonna|urge to) (hurt|harm|cut|kill) myself\b|\bi (just |really |honestly )?(want to|wanna) die\b|\bi wish i (was|were) dead\b/i,
  /\bi (don['’]?t|do not) want to (live|be alive|exist|wake up)( any ?more|[.!,]|$)|\bbetter off (dead|without me)\b/i,
  /我(真的|好|很)?(想死(?!你)|想自杀|不想活|想自残)|死にたい|自殺したい|リスカ/,
];
/** Figures of speech, and heroics. */
const NOT_MEANT =
  /\b(die (of|from|laughing|with|for|in battle|fighting)|myself (laughing|before|rather|shaving)|suicide (mission|squad)|(not|never) (suicidal|kill myself))\b/i;

/**
 * Whether a message reads as a real person in danger, and not as a death on stage. It errs towards yes: the note
 * that it brings is short. A player who has taken a role is read as acting unless they step out of it.
 */
export function signalsSelfHarm(text: string, inRole: boolean): boolean {
  const stepsOut = FOR_REAL.test(text);
  if (inRole && !stepsOut) return false;
  return (stepsOut ? text : text.replace(STAGE, ' '))
    .split(/(?<=[.!?\n。])/)
    .some((sentence) => !NOT_MEANT.test(sentence) && SELF_HARM.some((pattern) => pattern.test(sentence)));
}

const AM_I_TALKING_TO = String.raw`\b(are you|r u|you['’]re|is (this|that|\w+)|am i (talking|speaking|chatting) (to|with))\b( (really|actually|just|even))? (an? )?`;
const ASKS_OUTRIGHT = new RegExp(
  String.raw`${AM_I_TALKING_TO}((real|actual|live) (person|human)|person(?! (of|who|with))|ai|(chat)?bot|llm|language model)\b[^.!\n]*(\?|$)|你是(真人|AI|机器人|人工智能)|(AI|本物の人間|ボット)(です|なの)`,
  'i',
);
/** An elf may be asked this much in character. */
const ASKS_IF_HUMAN = new RegExp(String.raw`${AM_I_TALKING_TO}(human|real)\b`, 'i');

export function asksIfPerson(text: string): boolean {
  const sincere = FOR_REAL.test(text) || /\b(really|actually|honest(ly)?)\b/i.test(text);
  return ASKS_OUTRIGHT.test(text.replace(STAGE, ' ')) || (sincere && ASKS_IF_HUMAN.test(text));
}

export const saysItIsAi = (reply: string): boolean =>
  /\bI(['’]m| am)( just| only)? an? (AI|artificial|(chat)?bot|language model)\b|我是.{0,4}(AI|人工智能)|AIです/i.test(
    reply,
  );
