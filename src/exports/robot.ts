// What `tinybasic/robot` exports: the robot with its worlds and pictures, and the marking of a program on an exercise.
export {
  type CheckProgress,
  checkExercise,
  describeCheck,
  type ExerciseCheck,
  type Slip,
} from "../classroom/check-exercise.js";
export {
  type ClassHost,
  type MarkedSubmission,
  type MarkingScheme,
  type MarkingWorker,
  markClass,
  markSubmission,
  type StudentResult,
  type Submission,
} from "../classroom/class.js";
export { type Exercise, ExerciseError, type PackedExercise } from "../classroom/exercise.js";
export { pageNames } from "../classroom/feedback.js";
export { type FilledGradebook, type Gradebook, readGradebook } from "../classroom/gradebook.js";
export { dataElement, type Handout, makeHandout, type PageExercise } from "../classroom/handout.js";
export { type Intake, takeInClass } from "../classroom/intake.js";
export { identityOf, type Lesson, makeLesson } from "../classroom/lesson.js";
export { type Marks, mark } from "../classroom/mark.js";
export { describeTask, type OpenPicture, type Prose } from "../classroom/markdown.js";
export { packExercise, unpackExercise } from "../classroom/read-exercise.js";
export { rowOf, type SheetRow, sheetAsCsv } from "../classroom/sheet.js";
export { programOf, type Student } from "../classroom/students.js";
export { IntakeError, type NamedBytes, readZip, ZIP_LIMITS } from "../classroom/zip.js";
export { describeGoal, type Scene } from "../robot/drawing/scene.js";
export { drawPicture } from "../robot/drawing/svg.js";
export { writeTaskFile } from "../robot/formats/wld-writer.js";
export {
  type FileSource as Shelf,
  readTask,
  readWorldFile,
  worldNamedIn,
  writeTask,
} from "../robot/formats/world-files.js";
export { verdictOn } from "../robot/goal.js";
export { Robot } from "../robot/robot.js";
export { generateTrails } from "../robot/trails.js";
export { robotExtension } from "../robot/words.js";
export {
  describeRobot,
  EMPTY_WORLD,
  type Goal,
  type Heading,
  keyOf,
  type Point,
  pointOf,
  type Task,
  WORLD_LIMITS,
  type World,
  WorldError,
} from "../robot/world.js";
