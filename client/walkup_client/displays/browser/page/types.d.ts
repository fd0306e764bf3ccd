// Types that many of the page's scripts share. What the tower sends is in wire.d.ts.

type Point = [x: number, y: number];
type Line = Array<Wire.Text | Wire.Icon>;
type Pen = CanvasRenderingContext2D;
type Sheet = NonNullable<Wire.Regions["sheets"]>[number];
type Block = Wire.Page["blocks"][number];
type GameEvent = NonNullable<Wire.Frame["events"]>[number];
type Child = Node | string | false | null | undefined | Child[];

/** A token is a sprite with a glyph on it. */
type Sprite = Wire.Sprite & { glyph?: { text: string; colour: string; size: number } };
