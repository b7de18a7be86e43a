'use strict';

const http = require('http');
const MAX_IDLE = 4, spare = [];
var res = Object.create(http.ServerResponse.prototype);

/**
 * Sends a body.
 */

res.send = function send(body) {
  const length = body.length;
  function flush() {}
};

res.set =
res.header = function (field) {};

function Pool() {
  this.drain = () => {};
}

/** @deprecated use dial */
Pool.prototype.redial = async function (delay) {};

exports.parse = (text) => text.trim();
module.exports = function createPool() {};

export const handlers = {
  open() {},
  close: function () {},
  'on-error': () => {},
  limit: 3,
};

export const Row = memo(({ label }) => {
  const style = {};
  return <li style={style}>{label}</li>;
});

export default class Secure extends net.Pool {
  static limit = 2;
  size = 0;
  #retry = () => {};
  get idle() { return 0; }
  *[Symbol.iterator]() {}
}

(function () {
  const hidden = 1;
  function* inner() {}
})();

describe('a pool', () => {
  it('dials twice', async () => {
    const pool = new Pool();
  });
});
