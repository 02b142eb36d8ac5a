// Prints figures beside their targets.

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const row = (name, ...cells) => console.log(name.padEnd(10) + cells.map((cell) => cell.padStart(12)).join(""));

export function figure(name, value, unit, { most = Infinity, least = -Infinity }) {
  const target = most < Infinity ? `at most ${most}` : `at least ${least}`;
  const verdict = value <= most && value >= least ? "met" : "MISSED";
  console.log(`${name}: ${value.toFixed(2)} ${unit} (target ${target}: ${verdict})`);
}

export function ratio(name, [slow, fast], most) {
  figure(`${name} (${slow.seconds.toFixed(3)} s, ${fast.seconds.toFixed(3)} s)`, slow.seconds / fast.seconds, "times", {
    most,
  });
}
