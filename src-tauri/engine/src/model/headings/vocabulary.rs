//! The words that payroll systems, time clocks, ledgers and permit offices put in their headings.

/// Each entry is a word, then its other spellings. A word that is here and that a meaning does not expect rules a
/// column out, so the words of look-alikes (`net`, `ytd`, `home`) matter as much as those of the fields.
pub(super) const SPELLINGS: &str = "
    employee employees emp empl employe ee worker workers associate assoc staff personnel pers person individual
        colleague teammate crew resource caregiver driver mitarbeiter personal empleado trabajador salarie;
    member; user; contractor contractors contr builder; employer er; company co corp firm business entity organisation;
    client customer cust; vendor supplier payee vend; manager mgr supervisor supv approver reviewer; owner; applicant;
    contact agent architect engineer inspector principal; dependent spouse beneficiary emergency;

    id ids identifier identification identifying ident no nos nr num nbr numb number nummer numero key ref reference
        xref uid guid;
    code codes cd cde; name names nm nome nombre nom; first given; last family; middle mid initial init; full; legal;
    display preferred; badge; card; clock punch; file; position posn; external ext; export; import; record rec; unique;
    system sys; internal; pin; login username; assignment; works;

    type types kind typ; category cat; class classification; description desc descr descrip; status stat; item; group;
    component element; det; detail details; indicator ind flag; method; basis; frequency freq; reason;
    note notes comment comments memo; mapped; sub subtype; count cnt; sequence seq; batch; run; line; row; link url;
    email mail; phone;

    pay lohn paie pago; payroll pr; paid; payable; payment pmt; payslip paystub stub;
    check cheque chk ck paycheck voucher advice; gross grs brutto brut bruto; net netto neto;
    earnings earning earn earned earns ern erns income; wages; wage; summary; salary salaries salaried sal;
    compensation comp remuneration; labor labour; cost costs;
    amount amt amounts dollars dollar usd betrag importe montant; value val valuation; cents pennies;
    total totals tot ttl sum all gesamt overall; subtotal; grand; current curr cur this; estimated estimate est; actual;
    approved approval; reported; calculated;

    ytd cumulative; qtd; mtd; ltd; prior previous prev old former; annual annualized yearly; monthly; weekly biweekly;
    daily; hourly; rate rates; per; average avg; percent pct percentage; balance bal remaining available;
    accrued accrual; budget budgeted forecast; variance difference diff vs; limit max maximum min minimum; target; fte;
    taxable subject; pensionable eligible; imputed; fringe fringes; benefit benefits; deduction deductions ded deds;
    contribution contributions match; garnishment; reimbursement reimbursements expense expenses mileage; sales sale;
    tips tip gratuity; cash; billable billed billing bill invoiced; invoice inv; non un unpaid; waived; due; refund;

    tax taxes; withholding withheld wh sit sitw swt; sui suta unemployment; fica medicare futa oasdi sdi;
    federal fed fit; social soc; security sec; ssn ss; ein fein; tin taxpayer; itin; routing aba rtn transit; bank;
    account acct acc gl; insurance ins; pension retirement; health medical dental vision; union guild;
    exempt exemptions allowances filing marital;

    hours hour hrs hr h stunden heures horas; minutes minute mins; seconds secs; days; duration length; decimal dec;
    time; timesheet timesheets timecard; units unit; quantity qty; work worked working wrk wkd;
    regular reg rg normal ordinary straight; base basic; overtime ot ovt otime; doubletime dbl double; over; premium;
    differential; night; weekend; bonus bonuses incentive; commission commissions; retro retroactive;
    other misc additional extra supplemental; holiday hol; leave pto vacation vac sick absence bereavement; off;
    break breaks lunch meal rest; scheduled schedule sched planned expected typical contracted default; standard std;
    shift; coded;

    period periods prd pd pp cycle periode periodo; week wk; month; quarter qtr; year yr fy fiscal; day; range; covered;
    date dates dated dte datum fecha;
    start starts starting started begin begins beginning beg bgn from von inicio debut;
    end ends ending ended to thru through until stop bis fin; in; out; hire hired rehire; termination term terminated;
    birth dob; employment; effective eff; created creation entered entry; modified updated changed; posted posting post;
    processed process; transaction trans txn tran; document doc; deposit; service;

    state states province prov bundesland estado; jurisdiction juris jur; abbreviation abbr abbrev; override; primary;
    home residence resident residential res lived live lives living; mailing; address addr street;
    country nation nationality citizenship; city town municipality; county; local locality; borough; region; district;
    zip zipcode postal postcode; location loc worksite workplace; site property premises; office store branch;

    department departments dept dep abteilung; division div; org organization; agency; center centre; area; team;
    job jobs; title role occupation; project proj; task activity;

    permit permits prmt permis permiso; application app appl applied filed submitted received; case; folder;
    issue issued issuance iss granted emission; expiration expires expiry expire expired exp;
    final finaled completed complete completion closed; inspection insp; result; master parent related; revision rev;
    review; plan; building bldg construction; zoning zone; parcel; apn; assessor assessors; folio; book; page; lot;
    block; tract; license licence lic registration; original; fee fees; currency ccy; fx exchange; po purchase order;
";

/// Spellings that stand for several words.
pub(super) const SHORTHAND: &[(&str, &str)] = &[
    ("emplid", "employee id"),
    ("eid", "employee id"),
    ("pernr", "employee id"),
    ("matricule", "employee id"),
    ("erncd", "earnings code"),
    ("lohnart", "earnings code"),
    ("bruttolohn", "gross"),
    ("ppe", "period end"),
    ("pped", "period end"),
    ("ppb", "period start"),
    ("pps", "period start"),
    ("we", "week end"),
    ("fname", "first name"),
    ("lname", "last name"),
    ("vorname", "first name"),
    ("nachname", "last name"),
    ("surname", "last name"),
    ("forename", "first name"),
];

/// Runs of words, after their spellings are settled, that mean one thing.
pub(super) const PHRASES: &[(&str, &str)] = &[
    ("year end date", "ytd"),
    ("quarter end date", "qtd"),
    ("month end date", "mtd"),
    ("doubletime time", "doubletime"),
    ("doubletime overtime", "doubletime"),
    ("over time", "overtime"),
    ("time off", "leave"),
    ("take home", "net"),
    ("team member", "employee"),
    ("employee member", "employee"),
    ("time sheet", "timesheet"),
    ("time card", "timesheet"),
    ("social security id", "ssn"),
    ("employer id id", "ein"),
    ("cost center", "department center"),
    ("post code", "zip"),
];

/// Known words that make a heading no more and no less a look-alike: they count as unknown ones do.
pub(super) const NEUTRAL: &[&str] = &[
    "in",
    "run",
    "line",
    "item",
    "detail",
    "summary",
    "system",
    "calculated",
    "reported",
    "primary",
    "current",
    "value",
];

/// Words that say nothing in a heading.
pub(super) const IDLE: &[&str] = &["of", "the", "for", "s", "and", "on", "de", "du", "mm", "dd", "yy", "yyyy", "hh"];
