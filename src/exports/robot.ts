// What `tinybasic/robot` exports: the robot with its worlds and pictures, and the marking of a program on an exercise.
export { type CheckProgress, checkExercise, describeCheck, type ExerciseCheck } from "../classroom/check-exercise.js";
export type { MarkedSubmission, MarkingScheme, MarkingWorker, Submission } from "../classroom/class.js";
export { type ClassHost, markClass, markSubmission, type StudentResult } from "../classroom/class.js";
export { type Exercise, ExerciseError, type PackedExercise } from "../classroom/exercise.js";
export { pageNames } from "../classroom/feedback.js";
export { type Gradebook, readGradebook } from "../classroom/gradebook.js";
export type { Handout, Lesson, PageExercise } from "../classroom/handout.js";
export { dataElement, identityOf, makeHandout, makeLesson } from "../classroom/handout.js";
export { type Marks, mark } from "../classroom/mark.js";
export { describeTask, type OpenPicture, type Prose } from "../classroom/markdown.js";
export { packExercise, unpackExercise } from "../classroom/read-exercise.js";
export { rowOf, type SheetRow, sheetAsCsv } from "../classroom/sheet.js";
export { type Intake, programOf, type Student, takeInClass } from "../classroom/students.js";
export { IntakeError, type NamedBytes, readZip, ZIP_LIMITS } from "../classroom/zip.js";
export { describeGoal, type Scene } from "../robot/drawing/scene.js";
export { drawPicture } from "../robot/drawing/svg.js";
export { writeTaskFile } from "../robot/formats/wld-writer.js";
export type { FileSource as Shelf } from "../robot/formats/world-files.js";
export {
  BUNDLED_PATH,
  GOAL_ENDING,
  hasWorldExtension,
  readTask,
  readWorldFile,
  WORLD_EXTENSIONS,
  withoutExtension,
  worldNamedIn,
  writeTask,
} from "../robot/formats/world-files.js";
export { verdictOn } from "../robot/goal.js";
export { Robot } from "../robot/robot.js";
export { generateTrails } from "../robot/trails.js";
export { robotExtension } from "../robot/words.js";
export type { Goal, Heading, Point, Task, World } from "../robot/world.js";
export { describeRobot, EMPTY_WORLD, keyOf, pointOf, WORLD_LIMITS, WorldError } from "../robot/world.js";
