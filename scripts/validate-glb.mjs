// Runs the Khronos glTF validator, and fails on any error.
// Usage: node scripts/validate-glb.mjs FILE...
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const ERROR = 0;
const WARNING = 1;

for (const file of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  const serious = issues.messages.filter(({ severity }) => severity === ERROR || severity === WARNING);
  for (const { code, pointer, message } of serious.slice(0, 20)) {
    console.log(`  ${code} at ${pointer}: ${message}`);
  }
  console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors > 0) {
    process.exitCode = 1;
  }
}
