import { enableBoss } from "../lesson/boss.js";
import { enableCell } from "../lesson/cell.js";
import { enableMission } from "../lesson/mission.js";
import { keepPlace } from "../lesson/place.js";
import { Progress } from "../lesson/progress.js";
import { enableQuestion } from "../lesson/question.js";
import { enableRating } from "../lesson/rating.js";
import { enableVideo } from "../lesson/video.js";
import { $, $$, pageData } from "../lib/dom.js";
import { mountWidget } from "../widgets/index.js";

const lesson = pageData();
const progress = new Progress(lesson);

$$("[data-widget]").forEach(mountWidget);
$$(".cell").forEach((root) => enableCell(root, progress));
$$(".question").forEach((root) => enableQuestion(root, progress));
$$(".mission").forEach((root) => enableMission(root, progress));
$$(".boss").forEach((root) => enableBoss(root, progress));
$$(".video:has(.transcript)").forEach(enableVideo);
enableRating($("#rating"), progress, lesson.rating);

keepPlace(progress, lesson.can_save);
