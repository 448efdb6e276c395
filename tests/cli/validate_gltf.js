// Prints the Khronos validator's issues with a file, as JSON.
const file = require("fs").readFileSync(process.argv[2]);
require("gltf-validator")
    .validateBytes(new Uint8Array(file), {maxIssues: 0})
    .then((report) => console.log(JSON.stringify(report.issues)));
