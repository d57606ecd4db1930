import type { Significance } from './records.ts';
import { termsOf } from './terms.ts';

/** Who someone is, and what could harm them. */
const VITAL = [
  /\b(my name|call me|i go by|i[’']?m called|i am called|my pronouns|my birthday|i was born|remember (that|this)|don[’']?t forget)/i,
  /\b(allerg|intoleran|anaphyla|epipen|co?eliac|diabet|asthma|epilep|vegan|vegetarian|pregnan|diagnos|wheelchair|phobi|can([’']|no)t (eat|drink))/i,
  /\bI(['’]m| am) \p{Lu}\p{Ll}+/u,
  /我叫|叫我|我的名字|我的生日|过敏|過敏|糖尿病|哮喘|吃素|怀孕|不能吃|记住|記住/,
  /名前は|と申します|と呼んで|誕生日|アレルギー|喘息|妊娠|食べられ(ない|ません)|覚えて(おいて|いて)/,
];

/** The people and turning points of a life, and promises. */
const LASTING = [
  /\b(my|our) (\w+ )?(mum|mom|mother|dad|father|parents|sister|brother|son|daughter|kids?|wife|husband|partner|(girl|boy)friend|grand\w+|dog|cat|job|favou?rite)\b/i,
  /\b(i (live|work|study|grew up|promise|swear)|i[’']m from|moved to|married|engaged|divorced|died|passed away|graduated|secret)\b/i,
  /我的?(妈|爸|父|母|姐|妹|哥|弟|儿子|女儿|妻子|丈夫|老婆|老公|猫|狗|工作)|我住|搬到|结婚|去世|毕业|答应|秘密|最喜欢/,
  /(私|僕|俺|うち)の(母|父|姉|妹|兄|弟|息子|娘|妻|夫|猫|犬|仕事)|住んで|引っ越|結婚|亡くな|卒業|約束/,
];

/** A first guess that needs no model. Consolidation raises it for the sources of a weighty fact. */
export function significanceOf(text: string): Significance {
  if (VITAL.some((pattern) => pattern.test(text))) return 5;
  if (LASTING.some((pattern) => pattern.test(text))) return 4;
  const substance = new Set(termsOf(text)).size;
  return substance >= 8 ? 3 : substance >= 5 ? 2 : 1;
}
