// Loaded into each command of a guide, so that it prints the guide's own URLs and dates.
const dns = require("node:dns");
const { syncBuiltinESMExports } = require("node:module");
const net = require("node:net");
const tls = require("node:tls");

// Every https:// URL is answered by the test's server on loopback, and no name is ever looked up.
tls.connect = () => {
  const socket = net.connect(Number(process.env.GUIDE_PORT), "127.0.0.1");
  return socket.once("connect", () => socket.emit("secureConnect"));
};
dns.promises.lookup = (name) => Promise.reject(new Error(`a guide tried to look up ${name}`));
syncBuiltinESMExports();

const now = Date.parse(process.env.GUIDE_NOW);
if (now)
  globalThis.Date = new Proxy(Date, {
    construct: (target, args) => new target(...(args.length > 0 ? args : [now])),
    get: (target, key) => (key === "now" ? () => now : target[key]),
  });
