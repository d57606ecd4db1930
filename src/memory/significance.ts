import { DIET, HOME, NAME } from './associations.ts';
import type { Significance } from './records.ts';
import { statementsIn, termsOf } from './terms.ts';

/** Who someone is, and what could harm them. */
const VITAL = [
  DIET,
  NAME,
  /\b(my pronouns|my birthday|i was born|remember (that|this)|don[’']?t forget|epipen|asthma|epilep|pregnan|diagnos|wheelchair|phobi)/i,
  /我的生日|哮喘|怀孕|记住|記住|誕生日|喘息|妊娠|覚えて(おいて|いて)/,
];

/** The people and turning points of a life, and promises. */
const LASTING = [
  HOME,
  /\b(my|our) (\w+ )?(mum|mom|mother|dad|father|parents|sister|brother|son|daughter|kids?|wife|husband|partner|(girl|boy|best )friend|grand\w+|dog|cat|job|favou?rite)\b/i,
  /\b(i (live|work|study|grew up|promise|swear)|i[’']m from|married|engaged|divorced|died|passed away|graduated|secret|(is|[’']s) (called|named))\b/i,
  /我的?(妈|爸|父|母|姐|妹|哥|弟|儿子|女儿|妻子|丈夫|老婆|老公|猫|狗|工作)|我住|结婚|去世|毕业|答应|秘密|最喜欢/,
  /(私|僕|俺|うち)の(母|父|姉|妹|兄|弟|息子|娘|妻|夫|猫|犬|仕事)|結婚|亡くな|卒業|約束/,
];

/** People keep what they felt something about, and occasions. */
const FELT = [
  /\b(happ(y|il|iness)|joy|excit|thrill|delight|proud|love|sad|upset|cried|crying|hurt|angry|furious|afraid|scare|terrif|fear|worr(y|ied)|anxi|nervous|lonel|ashamed|embarrass|disappoint|frustrat|grateful|hate|surpris|feel|felt)/i,
  /\b(exam|interview|wedding|funeral|birthday|hospital|accident|won|prize|gift|competition|trip|first time)\b/i,
  /开心|高兴|快乐|兴奋|激动|自豪|喜欢|难过|伤心|生气|害怕|担心|焦虑|紧张|孤独|失望|沮丧|惊喜|感到|考试|面试|比赛|生日|礼物|医院|旅行/,
  /嬉し|楽し|悲し|寂し|怖|不安|心配|悔し|好き|嫌い|試験|面接|病院|旅行/,
];

/** A first guess that needs no model. Consolidation raises it for the sources of a weighty fact. */
export function significanceOf(text: string): Significance {
  const told = statementsIn(text);
  const says = (patterns: RegExp[]) => patterns.some((pattern) => pattern.test(told));
  if (says(VITAL)) return 5;
  if (says(LASTING)) return 4;
  if (says(FELT)) return 3;
  return termsOf(text).length > 3 ? 2 : 1;
}
