import { expect, it } from "vitest";
import { subjectsOf } from "./subjects";

it.each([
  ["A client MUST mask its frames.", ["client"]],
  ["The flow meter shall log each reset.", ["meter"]],
  ["Clients and servers MUST NOT reuse a key.", ["client", "server"]],
  ["Proxies that buffer a server's frames SHOULD say so.", ["proxy"]],
  ["An endpoint receiving a late frame MUST drop it and MUST NOT reply.", ["endpoint"]],
  ["If the client sends no key, the server MUST refuse it.", ["server"]],
  ["If the gateway doesn't know the version, it MUST say so.", ["gateway"]],
  ["When a relay is told to stop it SHOULD close at once.", ["relay"]],
  ["Pumps in cold places, e.g., tanks outdoors, MAY idle.", ["pump"]],
  ["After a reset, a sender waits for a second and MUST then resend.", ["sender"]],
  ["A receiver MUST be able to read 125 bytes.", ["receiver"]],
  ["Each frame MUST be masked by the client.", ["client"]],
  ["The client MUST wait; the server MAY close.", ["client", "server"]],
  ["A client may be slow. The server MUST wait.", ["server"]],
  ["Streams opened by a client MUST be odd; those opened by the server MUST use even numbers.", ["client", "server"]],
  ["A frame sent by the client MUST be dropped.", []],
  ["The key MUST be chosen by rolling dice.", []],
  ["This field MUST be 0.", []],
])("%s binds %j", (text, subjects) => {
  expect(subjectsOf({ text })).toEqual(subjects);
});

it.each([
  ["Closing › A server MUST answer a Close frame.", ["server"]],
  ["Closing › If the client sees an error, it stops.", ["client"]],
  ["The Server", []],
])("takes an opening pronoun's subject from the context %s", (context, subjects) => {
  expect(subjectsOf({ text: "It MUST close the socket.", context })).toEqual(subjects);
});
