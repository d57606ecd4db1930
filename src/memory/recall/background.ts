/**
 * Model-written lines about nothing in common. Embedding models differ in what cosine means "related", so a
 * cue's cosines with these say what "unrelated" looks like, even for a bank too small to show that itself.
 */
export const BACKGROUND = [
  'Kim: The bus was late again this morning.',
  'Noor: Good to see you! How have you been?',
  'Lee: I finally fixed the bug in the login page.',
  'Ira: *draws a sword and steps into the hall*',
  'Max: We lost two-nil, and the referee was hopeless.',
  'Uma: I need to renew my passport before June.',
  'Kim: That sounds like a lot to carry. I am here if you want to talk.',
  'Noor: The tomatoes on the balcony are coming along.',
  'Lee: Have you ever read anything by Tolstoy?',
  'Ira: The rent is going up by eighty a month.',
  'Max: I think I left my charger at the office.',
  'Uma: She plays the cello in a small orchestra.',
  'Kim: The old king had three sons, and trusted none of them.',
  'Noor: My knee aches after long runs.',
  'Lee: *leans back and laughs* You never change, do you?',
  'Ira: We painted the hallway green.',
  'Max: Jupiter has more than ninety moons.',
  'Uma: I could not decide which shoes to buy.',
  'Kim: The meeting was moved to Thursday.',
  'Noor: Tell me more about that. What happened next?',
  'Lee: They saw a fox by the canal.',
  'Ira: The second season was better than the first.',
  'Max: I am trying to learn some Italian.',
  'Uma: All right, see you later then.',
];
