/** A standard that the first release read otherwise than later ones do. Never edit it: its labels are pinned. */
export const BUOY_STANDARD = `# Buoy

## 1 Header

The version field shall be 3. A comment may be added. The window field may not exceed 4096. A flag may be set.
The depth field shall be at least 2<sup>10</sup>. A buoy should blink and may never sink. A buoy should drift.

## CO<sub>2</sub> readings

A sensor shall<sup>1</sup> report hourly. A sensor shall be dry. Only a master may reset it. A reading shall be under 2¹⁶.

## 3 Labelled

Rule 3-1: The mask field shall be FF<sub>16</sub>.

Rule 3-2<sup>a</sup>: The gain is 4.
`;

/** What the first release printed for it. */
export const RELEASED_PROVISIONS = [
  ["Requirement 1-1@e2b4b4406134", "The version field shall be 3."],
  ["Permission 1-1@ab5a67a60e5d", "A comment may be added."],
  ["Permission 1-2@83f41823275c", "The window field may not exceed 4096."],
  ["Permission 1-3@953f7f9f7183", "A flag may be set."],
  ["Requirement 1-2@fd4a6fa975ad", "The depth field shall be at least 210."],
  ["Recommendation 1-1@a458a20e9cc4", "A buoy should blink and may never sink."],
  ["Recommendation 1-2@fb14ca78ace6", "A buoy should drift."],
  ["Requirement co2-readings-1@6767e0666f54", "A sensor shall be dry."],
  ["Permission co2-readings-1@d163d01ddbaf", "Only a master may reset it."],
  ["Requirement co2-readings-2@07fa73f9c193", "A reading shall be under 2¹⁶."],
  ["Rule 3-1@fda3d1ec5b23", "The mask field shall be FF16."],
  ["Rule 3-2a@e4464fa0aafc", "The gain is 4."],
];
