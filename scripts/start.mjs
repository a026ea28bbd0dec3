// `npm start` runs the demo, and `npm start -- ARGS` runs `axis ARGS` in the folder that npm was started in.
const hasArguments = process.argv.length > 2;
if (hasArguments) process.chdir(process.env.INIT_CWD ?? ".");
await import(hasArguments ? "../packages/axis-server/dist/axis.js" : "../examples/demo.mjs");
