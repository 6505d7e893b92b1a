/** Notifications turn `[text](target)` into a link and the status bar turns `$(name)` into an icon. Users' text is neither. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200b(").replaceAll("$(", "$\u200b(");
}
