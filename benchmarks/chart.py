"""Small bar charts as SVG."""

_WIDTH, _PANEL, _BARS = 640, 130, 70


def bar_chart(panels: dict[str, list[int]]) -> str:
    """One panel under another, each with its title, and bars numbered from 1."""
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for row, (title, values) in enumerate(panels.items()):
        base, step = row * _PANEL + _PANEL - 20, (_WIDTH - 20) // len(values)
        parts.append(f'<text x="10" y="{base - 92}" font-weight="bold">{title}</text>')
        for number, value in enumerate(values):
            x, height = 10 + number * step, _BARS * value // max(1, *values)
            label = f'<text x="{x + step // 2}" text-anchor="middle" y='
            parts.append(
                f'<rect x="{x + 1}" y="{base - height}" width="{step - 2}" height="{height}" '
                'fill="#c05040"/>'
            )
            parts.append(f'{label}"{base + 13}" fill="#666">{number + 1}</text>')
            if value:
                parts.append(f'{label}"{base - height - 3}">{value}</text>')
    size = f'width="{_WIDTH}" height="{_PANEL * len(panels)}"'
    size += ' font-family="sans-serif" font-size="11"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])
