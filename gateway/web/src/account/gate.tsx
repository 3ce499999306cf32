import { useState } from "preact/hooks";
import { secretOfCode } from "../keys/recovery-code";
import { Application, Waiting } from "./application";
import { NewCode } from "./new-code";
import { session, signIn } from "./session";
import { SignIn } from "./sign-in";

/** A visitor's next step towards an open account, in the midst of whatever page needs one. */
export function Gate() {
  const [isJoining, setJoining] = useState(false);
  const me = session.value?.me;
  if (me) return me.status === "applied" ? <Waiting /> : <Application />;
  return isJoining ? <NewCode onConfirmed={(code) => signIn(secretOfCode(code))} /> : <SignIn onJoin={() => setJoining(true)} />;
}
