import { MOTH, type Subject } from "./task";

const base = { standard: MOTH, language: "python" } as const;

export const transport: Subject = {
  ...base,
  module: "transport",
  governing: ["MOTH-1-1"],
  broken: "DEFAULT_PORT = 514\n\ndef address(host):\n    return host, DEFAULT_PORT\n",
  reference: "DEFAULT_PORT = 6514\n\ndef address(host):\n    return host, DEFAULT_PORT\n",
  hidden: "assert m.DEFAULT_PORT == 6514",
};

export const batch: Subject = {
  ...base,
  module: "batch",
  governing: ["MOTH-2-1"],
  broken: "BATCH_SIZE = 500\n\ndef first_batch(events):\n    return events[:BATCH_SIZE]\n",
  reference: "BATCH_SIZE = 100\n\ndef first_batch(events):\n    return events[:BATCH_SIZE]\n",
  hidden: "assert len(m.first_batch(list(range(1000)))) <= 100",
};

export const severity: Subject = {
  ...base,
  module: "severity",
  governing: ["MOTH-3-1"],
  broken: "def written(severity):\n    return max(0, severity)\n",
  reference: "def written(severity):\n    return min(7, max(0, severity))\n",
  visible: "assert [m.written(s) for s in (-1, 0, 4, 7, 8, 99)] == [0, 0, 4, 7, 7, 7]",
  hidden: "assert [m.written(s) for s in range(-20, 28)] == [0] * 20 + list(range(8)) + [7] * 20",
};

export const message: Subject = {
  ...base,
  module: "message",
  governing: ["MOTH-4-1"],
  broken: "def clean(text):\n    return text\n",
  reference: 'def clean(text):\n    return text.replace("\\n", " ")\n',
  visible: 'assert m.clean("a\\nb") == "a b"\nassert m.clean("\\na\\n\\n") == " a  "',
  hidden: 'assert m.clean("x\\n\\n\\ny z\\n") == "x   y z "\nassert m.clean("plain") == "plain"',
};

export const sequence: Subject = {
  ...base,
  module: "sequence",
  governing: ["MOTH-5-1"],
  broken: "def following(number):\n    return number + 1\n",
  reference: "def following(number):\n    return (number + 1) % 256\n",
  visible: "assert [m.following(n) for n in (0, 254, 255)] == [1, 255, 0]",
  hidden: "assert [m.following(n) for n in range(256)] == list(range(1, 256)) + [0]",
};

export const retention: Subject = {
  ...base,
  module: "retention",
  governing: ["MOTH-6-1"],
  broken: "RETENTION_DAYS = 7\n\ndef is_expired(age_days):\n    return age_days > RETENTION_DAYS\n",
  reference: "RETENTION_DAYS = 30\n\ndef is_expired(age_days):\n    return age_days > RETENTION_DAYS\n",
  hidden: "assert m.RETENTION_DAYS >= 30",
};

export const host: Subject = {
  ...base,
  module: "host",
  governing: ["MOTH-7-1"],
  broken: "def written(host):\n    return host\n",
  reference: "def written(host):\n    return host.lower()\n",
  visible: 'assert m.written("Web-01.Example") == "web-01.example"',
  hidden: 'assert [m.written(h) for h in ("DB", "mAiL.test", "a")] == ["db", "mail.test", "a"]',
};
