interface FigureRow {
  key: string;
  name: string;
  figures: number[];
}

/** The first heading stands above the names. */
export function FigureTable({ headings, rows }: { headings: string[]; rows: FigureRow[] }) {
  return (
    <table class="duels">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, name, figures }) => (
          <tr key={key}>
            <th scope="row">{name}</th>
            {figures.map((figure, index) => (
              <td key={index}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
