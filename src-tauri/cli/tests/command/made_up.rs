//! Seeded numbers, and payroll files of made-up people.

/// The same numbers for the same seed, on any machine.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % limit
    }
}

/// One clean row for each person, for the first half of a month of 2025.
pub fn payroll(month: u64, people: usize) -> String {
    let mut dice = Dice(month);
    let mut file = String::from(
        "employee_id,employee_name,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction\n",
    );
    for person in 0..people {
        let (dollars, cents) = (2000 + dice.below(400), dice.below(100));
        file += &format!(
            "QX{person:06},Wilhelmina Quarrington {person},2025-{month:02}-01,2025-{month:02}-15,{dollars}.{cents:02},80,TX\n"
        );
    }
    file
}
