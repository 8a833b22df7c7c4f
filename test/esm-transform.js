// Lets Jest load a dependency that is published only as an ES module.
const { transformSync } = require('esbuild');

exports.process = (source) => ({ code: transformSync(source, { format: 'cjs' }).code });
