//! Currency codes and signs.

/// ISO 4217's codes for money in use, and the retired ones that the ECB's history file has. Sorted.
const CODES: &str = "\
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF \
    CLP CNY COP CRC CUP CVE CYP CZK DJF DKK DOP DZD EEK EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD \
    HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LTL \
    LVL LYD MAD MDL MGA MKD MMK MNT MOP MRU MTL MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP \
    PKR PLN PYG QAR ROL RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SIT SKK SLE SOS SRD SSP STN SVC SYP SZL THB TJS \
    TMT TND TOP TRL TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG ";

/// Each sign with its code, or with itself where several currencies share it.
const SIGNS: &[(&str, &str)] = &[
    ("$", "$"),
    ("＄", "$"),
    ("US$", "USD"),
    ("$US", "USD"),
    ("USD$", "USD"),
    ("€", "EUR"),
    ("£", "GBP"),
    ("¥", "¥"),
    ("￥", "¥"),
    ("₹", "INR"),
    ("₩", "KRW"),
    ("₪", "ILS"),
    ("₱", "PHP"),
    ("₺", "TRY"),
    ("₽", "RUB"),
    ("฿", "THB"),
    ("C$", "CAD"),
    ("CA$", "CAD"),
    ("A$", "AUD"),
    ("AU$", "AUD"),
    ("NZ$", "NZD"),
    ("HK$", "HKD"),
    ("S$", "SGD"),
    ("MX$", "MXN"),
    ("R$", "BRL"),
    ("zł", "PLN"),
    ("Kč", "CZK"),
    ("kr", "kr"),
    ("kr.", "kr"),
];

/// The three-letter code for a code in any letter case, or for a sign that only one currency has.
pub(crate) fn currency_code(text: &str) -> Option<&'static str> {
    currency_mark(text).filter(|mark| mark.len() == 3 && mark.is_ascii())
}

/// As [`currency_code`], but a sign that several currencies share stands for itself.
pub(super) fn currency_mark(text: &str) -> Option<&'static str> {
    if let &[a, b, c] = text.as_bytes() {
        let (codes, _) = CODES.as_bytes().as_chunks::<4>();
        if let Ok(at) = codes.binary_search(&[a, b, c, b' '].map(|byte| byte.to_ascii_uppercase())) {
            return CODES.get(at * 4..at * 4 + 3);
        }
    }
    SIGNS.iter().find(|(sign, _)| sign.eq_ignore_ascii_case(text)).map(|&(_, mark)| mark)
}

/// Whether an amount in the currency `code` may carry this mark.
pub(crate) fn sign_suits(mark: &str, code: &str) -> bool {
    let sharers = match mark {
        "$" => {
            "USD ARS AUD BBD BMD BND BRL BSD BZD CAD CLP COP CUP DOP FJD GYD HKD JMD KYD MXN NAD NZD SGD TTD TWD UYU XCD"
        }
        "¥" => "JPY CNY",
        "kr" => "DKK ISK NOK SEK",
        code => code,
    };
    sharers.split(' ').any(|sharer| sharer == code)
}
