// Warnings for a path that is not what it seems, or lies outside the project.
import path from 'node:path';
import { realPathOf } from '../formats/target';
import { withTilde } from '../../../system/paths';

const isWithin = (folder: string, file: string): boolean => `${file}/`.startsWith(path.join(folder, '/'));

export async function warningsOnPath(file: string, realFile: string, project: string): Promise<string[]> {
  const realProject = await realPathOf(project || '/');
  const isOutside = !isWithin(realProject, realFile);
  // A link above the project moves all of it, and is no surprise.
  const expected = isWithin(project, file) ? path.join(realProject, path.relative(project, file)) : file;
  const outside = `outside the project, ${withTilde(realProject)}`;
  if (realFile !== expected)
    return [`${file} leads through a link to ${realFile}${isOutside ? `, which is ${outside}` : ''}.`];
  return isOutside ? [`${realFile} is ${outside}.`] : [];
}
