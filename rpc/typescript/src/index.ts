export { formatAmount, parseAmount } from "./amount.js";
export { BlockChecker, type Block, type Header, type Trust } from "./block.js";
export { BadBlockError, GaveUpError, HttpRefusalError, RpcError, UnknownOutcomeError } from "./errors.js";
export { followBlocks, type FollowOptions } from "./follow.js";
export { addressOf, Key } from "./key.js";
export { call, type CallOptions, type Event, type Receipt } from "./rpc.js";
export { Sender, submit, type Patience, type SenderOptions } from "./send.js";
export { signTransaction, type Action, type Body, type Dedication, type Signed } from "./transaction.js";
export type { Validator } from "./validators.js";
