import { $$ } from "../lib/dom.js";
import { mountWidget } from "../widgets/index.js";

$$(".lesson-teaser [data-widget]").forEach(mountWidget);
