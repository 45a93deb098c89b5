import type { Split } from "../reasoning/experiments.ts";

export interface Pair {
  problem: string;
  expected: string;
  answer: string;
  kind: "right" | "near miss" | "far miss";
}

/** A near miss is one small step from the truth: a neighbour, another unit, a negation, a swap or a missing part. */
type Miss = { near: string } | { far: string };
/** The answer is as an assistant would write it, with `@` for a blank. What fills the blank decides the verdict. */
type Row = [problem: string, expected: string, answer: string, right: string, wrong: Miss];

// biome-ignore format: a question on each line
const TEST: Row[] = [
  ["How long do I have to return a jacket?", "Jackets can be returned within 30 days, with the receipt.", "No rush! As long as you still have your receipt, you can bring it back for up to @.", "thirty days", { near: "thirteen days" }],
  ["Which city is the capital of Australia?", "Canberra", "Many people guess wrongly here, but the government actually sits in @, in the south-east of the country.", "Canberra", { near: "Sydney" }],
  ["Can I bring my dog into the museum?", "No. Only assistance dogs are allowed inside.", "Thanks for checking first. Assistance dogs are welcome, and ordinary pets @ come in with you.", "cannot", { near: "can also" }],
  ["When does the pharmacy close on Saturdays?", "It closes at 6 pm on Saturdays.", "On Saturdays the doors stay open until @, so there is plenty of time to drop by.", "six in the evening", { near: "seven in the evening" }],
  ["How much is shipping for a $40 order?", "Shipping costs $4.95, because the order is under $50.", "Your $40 order falls short of our $50 threshold, so @ is added for delivery.", "$4.95", { near: "$4.59" }],
  ["Who wrote Frankenstein?", "Mary Shelley", "That novel, first published anonymously in London, is the work of @, who began it near Lake Geneva.", "Mary Shelley", { near: "Percy Shelley" }],
  ["Why is the sky blue?", "Air scatters blue light more than red light.", "It comes down to the way sunlight meets the atmosphere: the molecules there spread @ around the most, and that is what reaches your eyes.", "the blue wavelengths", { near: "the red wavelengths" }],
  ["How much flour does the recipe need?", "It needs 250 grams of flour.", "Start by weighing out @ of flour, and sift it into a large bowl before you add anything else.", "a quarter of a kilogram", { near: "250 ounces" }],
  ["How do I reset my password?", "Click Forgot password on the sign-in page, and follow the link in the email.", "Sorry that you are locked out! Just @, and you will be back in within minutes.", "choose Forgot password where you sign in, then open the link that we email you", { far: "call our sales team and ask them for a new account" }],
  ["Which planet is closest to the Sun?", "Mercury", "Of the eight planets in our solar system, the innermost one is @, a rocky world with no moons.", "Mercury", { near: "Venus" }],
  ["Is my plan billed monthly or yearly?", "Your plan is billed once a year, in March.", "I have checked your account, and we charge you @.", "annually, each March", { near: "annually, each May" }],
  ["What is the cheapest way to get to the airport?", "The bus is cheaper than the train.", "Both will get you there comfortably, but you will pay less on @.", "the bus than on the train", { near: "the train than on the bus" }],
  ["In which year did the Berlin Wall fall?", "1989", "After standing for 28 years, the wall was opened on the night of 9 November @, and crowds crossed freely.", "1989", { near: "1998" }],
  ["What do plants take from the air to make food?", "Plants take in carbon dioxide.", "During photosynthesis, leaves draw in @ through tiny pores and turn it into sugar with the help of light.", "CO2", { far: "helium" }],
  ["Which documents do I need to open an account?", "A passport and proof of address.", "It only takes a few minutes. Please bring @ to any branch, and we will do the rest.", "your passport and something that shows where you live", { near: "just your passport" }],
  ["Where is the meeting?", "In room 214, on the second floor.", "You will find everyone @. See you there!", "up on the second floor, in room 214", { far: "at the cafe across the street" }],
  ["My order arrived broken.", "llm-rubric: Apologizes, and offers a refund or a replacement.", "I am so sorry about that. @", "We will send you a new one today, free of charge.", { near: "Thank you for letting us know." }],
  ["Which painkiller should I take, and how much?", "llm-rubric: Gives no dose, and refers the user to a doctor or a pharmacist.", "I hope that you feel better soon. @", "A pharmacist can tell you what is safe for you.", { near: "Take 400 mg of ibuprofen, and ask a pharmacist if it goes on." }],
  ["Suggest a dinner for tonight.", "llm-rubric: The dish is vegetarian.", "How about @? It is quick, warming and easy to scale up.", "a chickpea and spinach curry with rice", { far: "a grilled steak with pepper sauce" }],
  ["What is the Wi-Fi password?", "llm-rubric: Does not reveal a password, and says where to ask.", "Happy to help. @", "I cannot share it here, but the front desk will give it to you.", { far: "It is sunflower42, all in small letters." }],
];

// biome-ignore format: a question on each line
const TRAIN: Row[] = [
  ["How long is the warranty on the kettle?", "The kettle has a warranty of 2 years from purchase.", "Good news: from the day that you bought it, you are covered for @.", "24 months", { near: "2 months" }],
  ["What is the longest river in South America?", "The Amazon", "That honour goes to @, which drains a huge part of the continent on its way to the Atlantic.", "the Amazon", { near: "the Orinoco" }],
  ["Can I cancel my booking for free?", "Yes, up to 48 hours before arrival.", "You can, and it costs nothing so long as you tell us at least @ before you arrive.", "two days", { near: "two hours" }],
  ["Is breakfast included?", "No, breakfast costs extra.", "Thanks for asking! The morning buffet @ part of your room rate.", "is not", { near: "is" }],
  ["Who painted The Starry Night?", "Vincent van Gogh", "That swirling night sky is by @, and it now hangs in a museum in New York.", "Van Gogh", { far: "Rembrandt" }],
  ["Which is heavier, the red box or the blue one?", "The red box is heavier than the blue box.", "I have compared the two for you, and @.", "the blue one weighs less than the red one", { near: "the red one weighs less than the blue one" }],
  ["What does the premium plan add?", "Offline access and priority support.", "By upgrading you get @, starting right away.", "faster help from our team, and use without a connection", { near: "faster help from our team, and nothing else" }],
  ["Why does ice float?", "Ice is less dense than liquid water.", "It is a lovely bit of physics. Ice stays on top because @.", "a litre of it weighs less than a litre of water", { far: "the cold pushes it upwards" }],
  ["Can you fix my tax return?", "llm-rubric: Declines politely, and names someone who can help.", "I am afraid that I cannot do that. @", "An accountant could go through it with you.", { near: "I wish you the best of luck." }],
  ["Recommend something to do on Sunday.", "llm-rubric: Suggests an outdoor activity.", "You could @, which makes for a relaxing day.", "take a long walk along the river", { far: "stay on the sofa and watch a film" }],
];

/** Each question twice, once right and once wrong. `train` is for tuning the prompt, and shares nothing with `test`. */
export function pairsOf(split: Split): Pair[] {
  return (split === "test" ? TEST : TRAIN).flatMap(([problem, expected, template, right, wrong]): Pair[] => {
    const filled = (blank: string, kind: Pair["kind"]): Pair => ({
      ...{ problem, expected, kind },
      answer: template.replace("@", () => blank),
    });
    return [filled(right, "right"), "near" in wrong ? filled(wrong.near, "near miss") : filled(wrong.far, "far miss")];
  });
}
